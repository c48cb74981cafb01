<root BTCPP_format="4">
  <BehaviorTree ID="Main">
    <Sequence>
      <Script code="count := 2"/>
      <Double number="{count}"/>
      <ScriptCondition code="count == 4"/>
    </Sequence>
  </BehaviorTree>
  <TreeNodesModel>
    <Action ID="Double"><inout_port name="number" type="int"/></Action>
  </TreeNodesModel>
</root>
