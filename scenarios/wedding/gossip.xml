<?xml version="1.0" encoding="UTF-8"?>
<!-- Everyone keeps a secret by telling one other person. The Colonel does not always catch the name. -->
<scenario format="1">
  <social for="relative edmund" roam="true" pace="4s" least="0.5" load="0"/>

  <guise of="dunstan" as="canon" by="name" when="me == colonel"/>

  <rule name="tattle" roles="me:relative to:relative what:task" loudness="whisper" takes="7s" motive="interest(what)"
        when="knows(me, finished(what)) and not knows(to, finished(what)) and not involves(what, me) and not involves(what, to)
              and not (matches(what, kiss(_, _)) and knows(to, finished(kiss(_, _)))) and not (me == tilly and matches(what, kiss(_, _)))
              and not me.hidden and (to != minnow or times(give_up_sardines) + times(sulk) over 0) and not to.veiled and clock under 12:25 and world.scene == morning
              and (plays(me) or (since(tattle(_, me, _)) over 30s and since(tattle(me, _, _)) over 45s
                                 and times(tattle(me, _, what)) under (if me == hester then 3 else 1) and count(c in relative: knows(c, finished(what))) under 4))"
        effect="tells(me, to, finished(what))">
    <phrase>tell [to] that [what:past]</phrase>
    <line by="me" to="to" manner="low">{This is to go no further.|I wouldn't tell anyone but you.|You're not to repeat this.|I am the last to spread things.|Come closer.} [what:past].</line>
    <line by="to" to="me" when="to == tilly and matches(what, kiss(posy, _))">Posy was? In the — in a veil? Oh. Oh, how dreadful of her.</line>
    <line by="to" to="me" when="to == colonel">{Speak up. No, I heard.|What? WHAT? Good God.}</line>
    <line by="to" to="me" when="to != colonel and not plays(to) and matches(what, shake_on_it(_, _))">{Jasper? Nonsense. He was at school with everybody.|Somebody should tell the Colonel. Somebody with a louder voice.|Well, don't spoil the day.}</line>
    <line by="to" to="me" when="to == honoria and not matches(what, shake_on_it(_, _))">{I always said there was something about that family.|I shall be the soul of discretion.}</line>
    <line by="to" to="me" when="to == hester and not matches(what, shake_on_it(_, _))">{I am not in the least surprised.|And you came straight to me. Quite right.}</line>
    <line by="to" to="me" when="to == minnow and not matches(what, shake_on_it(_, _))">{Golly. What's it worth?|I'm only nine. Go on.}</line>
  </rule>

  <rule name="break_it" roles="me:relative to:principal what:task" loudness="whisper" takes="9s" motive="1" appeal="0.2"
        when="to == edmund and matches(what, kiss(posy, _)) and knows(me, finished(what)) and not knows(to, finished(kiss(_, _)))
              and not knows(me, finished(don(tilly))) and me != tilly and me != hester and not me.hidden and clock under 12:12
              and world.scene == morning and (plays(me) or since(tattle(_, me, _)) over 50s)"
        effect="tells(me, to, finished(what)); if not knows(to, finished(don(tilly))) then edmund.doubts = true">
    <phrase>break it to [to] that [what:past]</phrase>
    <line by="me" to="to">{Somebody ought to tell you, Edmund.|You had better sit down.} [what:past].</line>
    <line by="to" to="me">{But she hates the arbour.|I expect there's a perfectly… no. No, there isn't.}</line>
  </rule>

  <!-- It takes someone who has heard both halves. -->
  <rule name="set_right" roles="me:relative to:principal what:task" takes="9s" motive="1" appeal="0.2"
        when="to == edmund and matches(what, don(tilly)) and knows(me, finished(what)) and not involves(what, me)
              and knows(me, finished(kiss(posy, _))) and knows(to, finished(kiss(posy, _))) and not knows(to, finished(what))
              and not me.hidden and to.place != linen and clock under 12:25 and world.scene == morning"
        effect="tells(me, to, finished(what)); edmund.doubts = false">
    <phrase>explain to [to] that [what:past]</phrase>
    <line by="me" to="to">That wasn't Posy in the arbour. [what:past].</line>
    <line by="to" to="me">I never doubted her for a moment. Has anyone told her that I did?</line>
  </rule>

  <action name="berate" roles="me:character him:character" at="him" takes="10s" loudness="shout">
    <line by="me" to="him">{>You, sir! In the arbour! With my daughter! At your age, and in that collar!|And another thing. Those are my roses!|And I shall be writing to the Archbishop!}</line>
    <line by="him" to="me">{>I did go over the responses with her. She was very willing.|I have always found them most refreshing.|Do. He was there last year, and enjoyed it enormously.}</line>
  </action>
  <plan name="defend_her_name" roles="me:character">
    <repeat times="3">
      <any><do action="berate(me, canon)" cost="1"/><wait for="1s" cost="2"/></any>
      <wait for="50s..80s"/>
    </repeat>
  </plan>
</scenario>
