<root BTCPP_format="4" main_tree_to_execute="A"><!-- c -->
<BehaviorTree ID="A"><ReactiveSequence><Script code="n:=1" _post="m:=n"/><Parallel success_count="1">
<SubTree ID="B" q="1;2" k="{n}" _autoremap="true"/><Timeout msec="200"><Sleep msec="300"/></Timeout></Parallel></ReactiveSequence></BehaviorTree>
<BehaviorTree ID="B"><LoopInt queue="{q}" value="{v}"><Switch2 variable="{v}" case_1="1" case_2="{k}"><Action ID="W" p="{=}"/>
<Repeat num_cycles="2"><Delay delay_msec="100"><AlwaysSuccess _while="k"/></Delay></Repeat><WasEntryUpdated entry="v"/></Switch2></LoopInt></BehaviorTree>
<TreeNodesModel><Action ID="W"><input_port name="p" type="int" default="3">text</input_port></Action></TreeNodesModel></root>
