<?xml version="1.0" encoding="UTF-8"?>
<!-- The bridesmaid borrows the veil to put ideas into the chauffeur's head, and is taken for the bride. -->
<scenario format="1">
  <property name="veiled"/>
  <property name="engaged" of="principal"/>

  <!-- It fools whoever did not see it go on, and is not near enough to hear a voice. -->
  <guise of="x:principal" as="posy" by="sight"
         when="x.veiled and me != dunstan and me != tilly and believes(me, times(don(x))) == 0"/>

  <action name="hint" roles="me:character bride:character" at="bride" takes="14s">
    <line by="me" to="bride">Three years I've been walking out with your father's chauffeur, and he's never said a word but "mind the step".</line>
    <line by="bride" to="me">Perhaps it hasn't occurred to him, Tilly.</line>
    <line by="me" to="bride">It would if he saw me in that veil.</line>
    <line by="bride" to="me">Nobody is to touch the veil. I'm going to see about the flowers.</line>
  </action>

  <action name="don" roles="me:character" at="veil" takes="4s" interest="0.6" when="not me.veiled and (veil.holder == none or veil.holder == me)"
          effect="veil.holder = me; me.veiled = true">
    <phrase>try on the veil</phrase>
    <phrase form="past">[me] went off in Posy's veil</phrase>
    <line>[me] looks both ways, and puts on the veil. At ten paces [me:they] could be the bride.</line>
    <missing><line>[me] comes for the veil, but somebody has been before [me:them].</line></missing>
  </action>

  <action name="repossess" roles="me:character from:character" at="from" takes="4s" succeeds="veil.holder == from"
          effect="veil.holder = me; from.veiled = false">
    <line by="me" to="from">Give me that. It isn't even your colour.</line>
    <fails><line by="me" to="from">You haven't seen a veil anywhere?</line></fails>
  </action>

  <action name="doff" roles="me:character" takes="3s" when="me.veiled" effect="me.veiled = false">
    <phrase>take off the veil</phrase>
    <line>The veil comes off, and there is [me].</line>
  </action>

  <action name="kiss" roles="me:principal him:principal" at="him" takes="12s" interest="1" interruptible="false">
    <phrase>kiss [him]</phrase>
    <phrase form="past">{[me] [me:has|have] been kissing [him] in the arbour|[me] [me:was|were|was] seen in the arbour with [him], and not pruning|it seems that [me] [me:has|have] been all over [him] in the arbour}</phrase>
    <line by="me" to="him">Well, Dunstan? Does anything occur to you?</line>
    <line by="him" to="me">{You'll want to watch that near the fan belt.|Is it for the bees?}</line>
    <line>[me] gives up on words, and kisses him.</line>
    <missing><line>[me] has been stood up.</line></missing>
  </action>

  <action name="see_to_flowers" roles="me:character" at="chapel" takes="3m..4m" background="true"/>
  <action name="dress" roles="me:character" at="bedroom" takes="6s">
    <line by="me" when="veil.place == bedroom">That veil has moved. And it smells of petrol.</line>
    <line by="me" when="veil.place != bedroom">Who has got my veil?</line>
  </action>

  <plan name="get_ready" roles="me:character">
    <wait for="2m" done="times(hint(_, me)) over 0"/>
    <do action="see_to_flowers(me)"/>
    <wait until="clock at least 11:55"/>
    <do action="dress(me)"/>
  </plan>

  <plan name="be_proposed_to" roles="me:principal">
    <wait for="20s"/>
    <do action="hint(me, posy)"/>
    <wait for="80s..170s"/>
    <any>
      <do action="don(me)" cost="1"/>
      <all cost="1.5"><do action="repossess(me, wynn)"/><do action="don(me)"/></all>
      <wait for="1s" cost="2"/>
    </any>
    <do action="go(me, arbour)"/>
    <any>
      <all cost="1"><wait for="1m" until="dunstan.place == arbour"/><do action="kiss(me, dunstan)"/></all>
      <wait for="1s" cost="2"/>
    </any>
    <wait for="25s"/>
    <do action="doff(me)" done="not me.veiled"/>
    <do action="go(me, bedroom)"/>
    <do action="drop(me, veil)" done="veil.holder != me"/>
    <do action="go(me, hall)"/>
  </plan>

  <plan name="keep_tryst" roles="me:principal">
    <do action="go(me, arbour)"/>
    <wait until="times(kiss(_, me)) over 0"/>
    <wait for="40s"/>
    <do action="go(me, yard)"/>
  </plan>

  <action name="deadhead" roles="me:character" at="rose_walk" takes="5s">
    <line>[me] has come to find fault with the roses. There is a gap in the hedge here, with a view of the arbour.</line>
  </action>
  <plan name="inspect_roses" roles="me:character">
    <wait for="10s..140s"/>
    <do action="deadhead(me)"/>
    <wait for="2m..5m"/>
    <do action="go(me, lawn)"/>
  </plan>

  <action name="bustle_off" roles="me:character him:character" takes="4s">
    <line by="me">Posy! With [him]! On her wedding day! Nobody must ever know.</line>
    <line>[me] goes to find somebody to keep it from.</line>
  </action>
  <reaction name="scandalised" for="hester" on="kiss(posy, ?him)" do="bustle_off(me, him)"/>
  <reaction name="away from the hedge" for="hester" on="bustle_off(me, _)" do="go(me, lawn)"/>
</scenario>
