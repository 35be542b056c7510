<root BTCPP_format="4">
  <BehaviorTree ID="Ringing">
    <Sequence><Sleep msec="500"/><AlwaysSuccess/></Sequence>
  </BehaviorTree>
</root>
