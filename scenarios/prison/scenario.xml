<?xml version="1.0" encoding="UTF-8"?>
<!-- Seven prisoners break out. Nothing is scripted: the director is only told how it must end.
     The puzzle is that of Shoulson, Gilbert, Kapadia and Badler (2013). -->
<scenario format="1" title="Lights Out at Harrow Point" length="30m">
  <include file="world.xml"/>
  <include file="actions.xml"/>
  <include file="events.xml"/>
  <include file="tests.xml"/>

  <director>
    <goal when="every(p in prisoner: p.place == outside)"/>
    <goal event="celebrate(_, _)"/>
  </director>

  <ending name="free" label="Free" on="celebrate">
    <line>By morning there is nobody left to count.</line>
  </ending>

  <!-- The player can cut the wires that every way out depends on. -->
  <ending name="roll_call" label="All present" when="now at least 15m">
    <line>The bell goes for roll call, and there are still prisoners to answer it.</line>
  </ending>
</scenario>
