<?xml version="1.0" encoding="UTF-8"?>
<scenario format="1">
  <!-- What events are made of. -->
  <action name="unlock" roles="me:character it:door" at="it" effect="it.locked = false">
    <line>[me] turns the key in [it].</line>
  </action>
  <action name="open" roles="me:character it:door" at="it" takes="1s" effect="it.closed = false">
    <line>[me] {opens|eases open} [it].</line>
  </action>
  <action name="lock_up" roles="me:character it:door" at="it" effect="it.closed = true; it.locked = true">
    <line>[me] shuts [it], and locks it.</line>
  </action>
  <action name="knock_out" roles="me:prisoner it:guard" at="it" effect="it.dazed = true">
    <line>[me] brings a tin mug down on [it].</line>
  </action>
  <action name="pick_pocket" roles="me:prisoner victim:guard it:key" at="victim" effect="it.holder = me">
    <line>[me] slides [it] off [victim]'s belt.</line>
  </action>
  <action name="press" roles="me:prisoner it:button" at="it" takes="1s">
    <line>[me] presses [it].</line>
  </action>
  <action name="hide" roles="me:prisoner it:nook" at="it">
    <line>[me] ducks behind [it].</line>
  </action>
  <action name="run_to" roles="me:character it:mark" at="it" takes="0s">
    <line>[me] runs up to [it].</line>
  </action>

  <!-- What they do when the director has no use for them. -->
  <action name="mark_the_day" roles="me:prisoner" takes="20s..40s">
    <line>[me] {counts days on [me:their] fingers|listens to the pipes|stares at the ceiling}.</line>
  </action>
  <plan name="pass_the_night" roles="me:prisoner"><do action="mark_the_day(me)"/></plan>

  <action name="lay_cards" roles="me:guard" takes="10m" when="not me.trapped">
    <line>[me] lays out a game of patience.</line>
  </action>
  <plan name="patience" roles="me:guard"><do action="lay_cards(me)"/></plan>

  <!-- What the player can do. -->
  <action name="wedge_open" roles="me:character it:door" takes="0s" when="it.closed"
          effect="it.closed = false; it.locked = false">
    <phrase>wedge [it] open</phrase>
    <line>All by itself, [it] swings open.</line>
  </action>
  <action name="slam" roles="me:character it:door" takes="0s" when="not it.closed" effect="it.closed = true">
    <line>All by itself, [it] slams.</line>
  </action>
  <action name="summon" roles="me:character to:place" takes="0s"
          effect="for every g in warder: if not g.trapped then g.place = to">
    <phrase>summon the warders to [to]</phrase>
    <line>A whistle blows in [to].</line>
  </action>
  <action name="cut_wire" roles="me:character it:button" takes="0s" when="not it.dead" effect="it.dead = true">
    <phrase>cut the wire of [it]</phrase>
    <line>The light in [it] goes out.</line>
  </action>
</scenario>
