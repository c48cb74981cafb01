<root main_tree_to_execute="A"><Notes/>
<BehaviorTree ID="A"><SequenceStar><Script code="k:='door' q:='1;2'"/><SetBlackboard output_key="{k}" value="${q}"/>
<SubTreePlus ID="B" when="n := 9; when := 'n > 1'" __autoremap="true"/><UnsetBlackboard key="{k}"/></SequenceStar></BehaviorTree>
<BehaviorTree ID="B"><Parallel success_threshold="1"><LoopString queue="{door}" value="{q}"><Script code="{when}"/></LoopString>
<Action ID="Interrupt" _owner="ai"/></Parallel></BehaviorTree></root>
