<?xml version="1.0" encoding="UTF-8"?>
<!-- Exported from a Godot level. Change the level, not this file. -->
<scenario format="1">
  <place name="bank" label="the river bank" at="35 0 0" size="22 12 3" outdoors="true"/>
  <place name="orchard" label="the orchard" at="35 11 0" size="14 10 3" outdoors="true"/>
  <way between="bank orchard" length="11" see-through="true"/>
  <mark name="pippin" label="the pippin tree" in="orchard" at="31 9.9 0" facing="90" room="2" kind="tree"/>
  <mark name="russet" label="the russet tree" in="orchard" at="35 11.9 0" facing="90" room="2" kind="tree"/>
  <mark name="codlin" label="the codlin tree" in="orchard" at="39 9.9 0" facing="90" room="2" kind="tree"/>
  <mark name="toll" in="bank" at="37 -2 0" facing="180"/>
  <mark name="landing" in="bank" at="44 -0.6 0" facing="180"/>
  <mark name="nets" in="bank" at="43 3.8 0" facing="0"/>
  <mark name="shore" in="bank" at="41.5 1.5 0" facing="0" room="6"/>
</scenario>
