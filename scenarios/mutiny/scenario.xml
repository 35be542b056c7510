<?xml version="1.0" encoding="UTF-8"?>
<!--
  Four sailors are in irons below the waterline of the Perpetua, which makes Port Royal, and a rope for
  each of them, at dawn. You are Wren, who would rather take the ship. Try: greenroom play mutiny

  Nothing here is a plot. There are goals, the tasks that might reach them, and the obstacles that open
  more goals; all the asking, advising, blaming and betraying comes from the library.
-->
<scenario format="1" title="The Perpetua" length="41m">
  <include library="barter"/>
  <include file="world.xml"/>
  <include file="goals.xml"/>
  <include file="tasks.xml"/>
  <include file="tests.xml"/>
  <strings file="words.csv"/>

  <social roam="true" threads="9" least="0.7" conflict="0.2"/>

  <ending name="captain" label="Captain Wren" on="storm_deck(wren)">
    <line>Captain Vane is found under his own chart table. By sunrise the Perpetua is pointing at nowhere in particular, and everyone aboard thinks it a great improvement.</line>
  </ending>
  <ending name="elected" label="By show of hands" on="harangue(wren)">
    <line>The watch lift the grating themselves. Not a blow is struck, and Captain Vane is given the jolly boat and the worse of the two compasses.</line>
  </ending>
  <ending name="betrayed" label="Sold" on="tip_off(kess)">
    <line>Kess sleeps in a hammock that night. Wren is moved to the chain locker, and has until dawn to work out whom she should not have told.</line>
  </ending>
  <ending name="landfall" label="Port Royal" when="now at least 40m">
    <line>The anchor goes down. Through the grating comes daylight, and the sound of somebody testing a trapdoor.</line>
  </ending>
</scenario>
