<?xml version="1.0" encoding="UTF-8"?>
<!-- Exported from a Godot level. Change the level, not this file. -->
<scenario format="1">
  <place name="road" label="the west road" at="-16 0 0" size="12 6 3" outdoors="true"/>
  <place name="green" label="the green" at="0 0 0" size="20 16 3" outdoors="true"/>
  <place name="lane" label="the lane" at="17 0 0" size="14 6 3" outdoors="true"/>
  <way between="road green" length="16" see-through="true"/>
  <way between="green lane" length="17" see-through="true"/>
  <way between="lane bank"/>
  <mark name="milestone" in="road" at="-20 0 0" facing="0" room="6"/>
  <mark name="counter" in="green" at="-3.7 5.2 0" facing="270"/>
  <mark name="queue" in="green" at="-6 3.3 0" facing="90" room="4"/>
  <mark name="bench" in="green" at="5.5 2.6 0" facing="90" room="6"/>
  <mark name="tap" in="green" at="7 6.6 0" facing="270"/>
  <mark name="pump" in="green" at="1.7 2.6 0" facing="180"/>
  <mark name="kneeler" in="green" at="-4.4 -4.4 0" facing="180"/>
</scenario>
