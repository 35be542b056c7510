<?xml version="1.0" encoding="UTF-8"?>
<!-- The steps of the plot. One in which Nell is to act waits until the player tries that. -->
<scenario format="1">
  <event name="head_for" roles="who:character to:place from:place" when="not who.dead and who.place == from"
         nudge="hesitate(who)">
    <do action="go(who, to)"/>
  </event>

  <event name="open_up" roles="who:banker it:key"
         when="not who.dead and who.place == strongroom and not vault.open and it.holder == who">
    <do action="open_vault(who, it)"/>
  </event>

  <event name="empty_vault" roles="who:banker it:bullion"
         when="not who.dead and who.place == strongroom and vault.open and it.holder == none">
    <line by="who">It is, after all, my name over the door.</line>
    <do action="take_out(who, it)"/>
  </event>

  <event name="stop_thief" roles="who:guard thief:banker it:gun" cost="1 + who.reluctance" nudge="hesitate(who)"
         when="not who.dead and not thief.dead and who.place == strongroom and thief.place == strongroom
               and gold.holder == thief and it.holder == who and not it.jammed">
    <line by="who" to="thief">Put it back, sir.</line>
    <do action="shoot(who, thief, it)"/>
  </event>

  <event name="borrow" roles="who:guard from:guard" cost="1 + who.reluctance">
    <do action="ask_for(who, coin, from)"/>
  </event>

  <event name="report" roles="who:guard" when="not who.dead and quill.dead and coin.holder == who" nudge="hesitate(who)">
    <do action="telephone(who)"/>
  </event>
</scenario>
