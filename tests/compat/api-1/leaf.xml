<root BTCPP_format="4">
  <BehaviorTree ID="Main">
    <Sequence>
      <Script code="count := 1"/>
      <Action ID="Act" mood="{mood}"/>
    </Sequence>
  </BehaviorTree>
</root>
