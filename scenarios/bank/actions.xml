<?xml version="1.0" encoding="UTF-8"?>
<!-- What anyone can do. Each <instead> is a way for the player's attempt to go wrong, if the plot needs it to. -->
<scenario format="1">
  <action name="go" roles="me:character place:place" at="place" when="not me.dead"><phrase>go to [place]</phrase></action>

  <action name="shoot" roles="me:character victim:character it:gun" at="victim" takes="1s"
          when="not me.dead and not victim.dead and not victim.armoured and it.holder == me and not it.jammed"
          effect="victim.dead = true">
    <phrase>shoot [victim] with [it]</phrase>
    <line>[me] fires [it], and [victim] goes down.</line>
    <instead action="jam(me, it)" cost="0.5"/>
    <instead action="miss(me, it)"/>
  </action>
  <action name="jam" roles="me:character it:gun" takes="1s" effect="it.jammed = true">
    <line>[me] pulls the trigger, and something in [it] snaps.</line>
  </action>
  <action name="miss" roles="me:character it:gun" takes="1s">
    <line>[me] fires [it], and {brings down some plaster|stops the clock|kills a fern}.</line>
  </action>

  <action name="open_vault" roles="me:character it:key" at="vault" takes="3s"
          when="not me.dead and not vault.open and it.holder == me" effect="vault.open = true">
    <phrase>open the vault with [it]</phrase>
    <line>[me] turns [it], and {hauls|walks|shoulders} the vault's door open.</line>
    <instead action="stick(me, it)"/>
  </action>
  <action name="stick" roles="me:character it:key" at="vault">
    <line>[me] tries [it], and it will not turn.</line>
  </action>

  <action name="take_out" roles="me:character it:bullion" at="it" takes="4s"
          when="not me.dead and vault.open and it.holder == none" effect="it.holder = me">
    <line>[me] lifts [it] out of the vault.</line>
    <instead action="strain(me, it)"/>
    <instead action="fumble(me, it)"/>
    <intercept by="who:cleaner" when="not who.dead" action="buttonhole(who, me)"/>
  </action>
  <action name="strain" roles="me:character it:bullion" at="it">
    <line>[me] heaves at [it], and something goes in [me:their] back.</line>
  </action>
  <action name="fumble" roles="me:character it:bullion" at="it">
    <line>[me] gets [it] an inch off the shelf, and it slides back.</line>
  </action>
  <action name="buttonhole" roles="me:character whom:character" at="whom">
    <line by="me" to="whom">{Not that way, I've just mopped.|You wouldn't have seen my bucket?}</line>
  </action>

  <action name="buy" roles="me:character" at="machine" when="not me.dead and coin.holder == me"
          effect="coin.place = none; lemonade.holder = me">
    <phrase>buy [lemonade]</phrase>
    <line>[me] buys [lemonade].</line>
    <instead action="swallow(me)" cost="0.5"/>
    <instead action="refund(me)"/>
  </action>
  <action name="swallow" roles="me:character" at="machine" effect="coin.place = none">
    <line>[machine] takes the coin, and thinks no more about it.</line>
  </action>
  <action name="refund" roles="me:character" at="machine">
    <line>The coin rattles through [machine], and [me] has it back.</line>
  </action>

  <action name="telephone" roles="me:character" at="pay_phone" when="not me.dead and coin.holder == me"
          effect="coin.place = none">
    <phrase>telephone head office</phrase>
    <line by="me">Head office? You had better sit down.</line>
    <instead action="engaged(me)"/>
  </action>
  <action name="engaged" roles="me:character" at="pay_phone">
    <line>The line is engaged, and the coin drops back.</line>
  </action>

  <action name="ask_for" roles="me:character it:prop from:character" at="from"
          when="it.holder == from and not from.dead" effect="it.holder = me">
    <line by="me" to="from">I'll need change for the phone.</line>
  </action>
  <action name="hesitate" roles="me:character">
    <line>[me] has a feeling that [me:they] ought to be doing something about this.</line>
  </action>
</scenario>
