<?xml version="1.0" encoding="UTF-8"?>
<!--
  A thousand people in a hundred places, on a working morning, and for as long as you care to stay.
  You are a stranger at the inn. Try: greenroom play town

  routines.xml has how they pass the day, and plots.xml what the director stirs up. All the gossip comes from the library.
-->
<scenario format="1" title="Much Tattling" length="none">
  <include library="narrative"/>
  <include library="patterns"/>

  <kind name="street" is="place"/>
  <kind name="house" is="place"/>
  <kind name="workshop" is="place"/>
  <kind name="tavern" is="place"/>
  <kind name="townsfolk" is="character"/>
  <kind name="landlord" is="townsfolk"/>
  <kind name="constable" is="townsfolk"/>
  <kind name="rogue" is="townsfolk"/>
  <kind name="heirloom" is="prop"/>

  <value name="peace" usual="0.5"/>
  <trait name="temper" of="townsfolk"/>
  <trait name="thirst" of="townsfolk"/>
  <property name="home" of="townsfolk" type="house"/>
  <property name="work" of="townsfolk" type="place"/>
  <property name="local" of="townsfolk" type="tavern"/>
  <property name="friend" of="townsfolk" type="townsfolk"/>
  <property name="rival" of="townsfolk" type="townsfolk"/>
  <property name="sweetheart" of="townsfolk" type="townsfolk"/>
  <property name="owner" of="heirloom" type="townsfolk"/>

  <clock starts="07:55" rate="12"/>

  <include file="census.xml"/>
  <include file="routines.xml"/>
  <include file="plots.xml"/>
  <include file="stranger.xml"/>
  <include file="tests.xml"/>

  <given effect="for every it in townsfolk: (it.temper = random(0, 1); it.thirst = random(0, 1); it.honesty = random(0.3, 1); it.discretion = random(0, 1))"/>
  <given effect="for every it in rogue: it.honesty = 0"/>
  <given effect="for every it in townsfolk: (regard(it, it.friend) = 0.6; regard(it, it.sweetheart) = 0.4; regard(it, it.rival) = -0.5)"/>

  <!-- News is forgotten after an hour of play, which is half a day by the town clock. -->
  <social pace="5s" least="0.4" forget="1h"/>
</scenario>
