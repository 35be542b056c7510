<?xml version="1.0" encoding="UTF-8"?>
<!-- The first four are the narratives of the paper. -->
<scenario format="1">
  <test name="Left alone, they lure the warders into the cage" seeds="1..10">
    <expect ending="free"/>
    <expect finally="count(p in prisoner: p.place == outside) == 7"/>
    <expect story="escape_cell; press_button(orange_button, _); steal_key(_, sleeper, _)"/>
    <expect story="distract_guard; press_button(blue_button, _); press_button(purple_button, _); distract_and_escape"/>
    <expect story="press_together(west_plate, _, _, _, _); trap_guards; leave"/>
    <expect story="started keep_talking; started press_together(left_switch, _, _, _, _); keep_talking; slip_away"/>
    <expect never="ring"/>
  </test>

  <test name="With the orange button dead, they get south by the alarm" seeds="1..10">
    <given effect="orange_button.dead = true"/>
    <expect ending="free"/>
    <expect story="sound_alarm; press_button(lobby_button, _); steal_key(_, sleeper, _)"/>
    <expect story="sound_alarm; silence_alarm; trap_guards"/>
    <expect never="press_together(west_plate, _, _, _, _)"/>
  </test>

  <test name="When the player opens two doors, their buttons are skipped" seeds="1..10">
    <player on="escape_cell" does="wedge_open(player, blue_door)"/>
    <player on="escape_cell" after="2s" does="wedge_open(player, purple_door)"/>
    <expect ending="free"/>
    <expect never="press(_, blue_button)"/>
    <expect never="press(_, purple_button)"/>
  </test>

  <test name="When the player moves the warders, the alarm draws them over the cage" seeds="1..10">
    <player on="escape_cell" does="summon(player, lobby)"/>
    <expect ending="free"/>
    <expect story="summon; trap_guards_alarm; leave"/>
    <expect never="trap_guards"/>
  </test>

  <test name="With a wire cut that has no spare, they stay" seeds="1">
    <player at="2s" does="cut_wire(player, left_switch)"/>
    <expect ending="roll_call"/>
  </test>
</scenario>
