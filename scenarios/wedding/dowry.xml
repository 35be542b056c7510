<?xml version="1.0" encoding="UTF-8"?>
<!-- The best man owes money, the dowry is in a brown case, and so are the Canon's sermons. -->
<scenario format="1">
  <property name="plotted" of="world"/>
  <property name="swapped" of="world"/>
  <property name="exposed" of="principal"/>

  <guise of="dowry" as="sermons" when="world.swapped"/>
  <guise of="sermons" as="dowry" when="world.swapped"/>

  <action name="deposit" roles="me:character" at="library" takes="8s" when="dowry.holder == me" effect="dowry.holder = none">
    <line>[me], the bride's father, sets a brown case on the left of the table. He is rather deaf, and thinks aloud.</line>
    <line by="me">Ten thousand pounds. Perfectly safe here. Nobody in this family has ever been into the library.</line>
  </action>
  <plan name="do_the_honours" roles="me:character">
    <do action="deposit(me)"/>
    <do action="go(me, lawn)"/>
  </plan>

  <!-- ===== The plot ===== -->

  <action name="shake_on_it" roles="me:principal her:principal" at="her" takes="3s" interest="0.9">
    <phrase>plot with [her]</phrase>
    <phrase form="past">{[me] [me:is|are|am] going to steal the dowry for [her]|[me] [me:owes|owe] [her] money, and the dowry is to pay it}</phrase>
    <line>[me] shakes hands with [her], and counts his fingers.</line>
  </action>

  <event name="conspire" at="library" planned="false" trigger="not world.plotted" hours="11:18..12:10" during="morning" effect="world.plotted = true">
    <interrupted when="some(c in principal: c.place == library and c != jasper and c != crake and c != noakes)">
      <line by="crake" manner="loudly">{>…and that is how you stuff a quail.|…and never, ever, with sage.|QUAILS.}</line>
    </interrupted>
    <resumed><line by="crake" to="jasper">{>As I was saying.|If we might get on.|Quickly, before the whole county comes in.}</line></resumed>
    <line for="4s">Jasper is the best man. Mrs Crake is doing the catering, and Noakes her heavy lifting.</line>
    <line by="crake" to="jasper" for="5s">Nine thousand pounds you owe me, Mr Jasper, and I've been very patient.</line>
    <line by="jasper" to="crake" for="4s">There's a horse on Tuesday that can't lose.</line>
    <line by="noakes" to="jasper" for="4s">You said that with your other knee.</line>
    <line by="crake" to="jasper" for="6s">The dowry's in the brown case on the left. Bring it to me in the scullery before the service.</line>
    <line by="jasper" to="crake" for="5s">Rob my oldest friend, on his wedding day?</line>
    <line by="noakes" to="jasper" for="3s">Left or right?</line>
    <line by="jasper" to="crake" for="3s">The case on the left, you said.</line>
    <do action="shake_on_it(jasper, crake)"/>
  </event>

  <action name="pinch" roles="me:principal it:case" at="it" takes="4s" when="it.holder == none" succeeds="colonel.place != me.place"
          interest="1" effect="it.holder = me; believes(me, crake.place) = scullery">
    <phrase>steal [it]</phrase>
    <phrase form="past">[me] made off with [it]</phrase>
    <line>[me] lifts the brown case on the left, and strolls out behind it, whistling.</line>
    <fails>
      <line when="colonel.place == me.place">[me] reaches for the case, and finds the Colonel on the other end of it.</line>
      <line by="me" when="colonel.place == me.place">I was just going to dust it.</line>
      <line by="me" when="colonel.place != me.place">Somebody has got it already. One can't trust anyone.</line>
    </fails>
    <missing><line by="me">It's gone. There are thieves in this house.</line></missing>
  </action>
  <action name="collar" roles="me:character him:principal" at="him" takes="5s" loudness="shout" effect="him.exposed = true">
    <line by="me" to="him">Got you, sir! You'll see the boy married, and then you'll see the sergeant.</line>
  </action>
  <reaction name="red-handed" for="colonel" on="failed pinch(?who, _)" when="knows(me, finished(shake_on_it(who, _)))" do="collar(me, who)"/>

  <action name="settle_up" roles="me:principal her:principal it:case" at="her" takes="6s" when="it.holder == me" effect="it.holder = her">
    <line by="me" to="her">There. We're quits.</line>
    <line by="her" to="me">I shan't open it till I'm on the boat. I like something to look forward to.</line>
  </action>

  <plan name="pay_his_debts" roles="me:principal">
    <wait for="5s..150s"/>
    <any>
      <all cost="1"><do action="pinch(me, dowry)"/><do action="settle_up(me, crake, dowry)"/></all>
      <wait for="1s" cost="2"/>
    </any>
    <do action="go(me, hall)"/>
  </plan>

  <action name="mount_guard" roles="me:character" at="library" takes="4s">
    <line by="me" when="dowry.holder == none or sermons.holder == none">Steal it, would he? I held a pass for nine days once. I can hold a table.</line>
    <line by="me" when="dowry.holder != none and sermons.holder != none">Too late, by thunder. Not a word till the girl's married.</line>
  </action>
  <action name="keep_watch" roles="me:character" at="library" takes="1h" background="true"/>
  <plan name="stand_guard" roles="me:character"><do action="mount_guard(me)"/><do action="keep_watch(me)"/></plan>

  <!-- ===== The other case ===== -->

  <action name="leave_sermons" roles="me:character" at="library" takes="6s" when="sermons.holder == me" effect="sermons.holder = none">
    <line>[me] sets down a brown case on the right of the table. It is exactly like the Colonel's.</line>
    <line by="me">Forty sermons. I never know till the day which I shall feel like.</line>
  </action>
  <action name="collect" roles="me:character it:case" at="it" takes="3s" when="it.holder == none" effect="it.holder = me">
    <line>[me] collects the brown case on the right.</line>
    <missing><line by="me">No sermons. I shall have to be brief. How pleased they will be.</line></missing>
  </action>
  <plan name="prepare_to_preach" roles="me:character">
    <wait for="100s..210s"/>
    <do action="leave_sermons(me)"/>
    <do action="go(me, lawn)"/>
    <wait until="clock at least 12:20"/>
    <any><do action="collect(me, sermons)" cost="1"/><wait for="1s" cost="2"/></any>
    <do action="go(me, chapel)"/>
  </plan>

  <action name="tidy" roles="me:character" at="library" takes="6s" when="dowry.place == library and sermons.place == library"
          effect="world.swapped = true">
    <line by="me">That table is lopsided.</line>
    <line>[me] moves the left case to the right and the right case to the left, and feels better.</line>
    <fails><line>[me] looks in on the library, and finds nothing to straighten.</line></fails>
  </action>
  <action name="look_in" roles="me:character" at="library" takes="2s" background="true"/>
  <plan name="put_things_straight" roles="me:principal">
    <wait until="clock at least 11:45"/>
    <any>
      <all cost="me.nerve"><do action="look_in(me)"/><do action="tidy(me)"/><do action="go(me, hall)"/></all>
      <do action="go(me, lawn)" cost="0.4"/>
    </any>
  </plan>

  <!-- ===== The reckoning ===== -->

  <event name="present_dowry" planned="false" trigger="world.wed" during="evening" at="colonel" loudness="loud">
    <line by="colonel" for="6s">Ladies and gentlemen. I am a man of few words, and ten thousand pounds. Somebody fetch the case.</line>
    <line when="dowry.holder == crake" for="4s">Somebody comes back without it.</line>
    <line by="colonel" when="dowry.holder == crake" for="4s">Gone? GONE? Did nobody see anything?</line>
    <line by="minnow" when="dowry.holder == crake and knows(minnow, finished(shake_on_it(_, _)))" for="3s">I know who! I've been saying so all day!</line>
    <line by="colonel" when="dowry.holder == crake and knows(minnow, finished(shake_on_it(_, _)))" for="3s">Why isn't that child in bed?</line>
    <line when="dowry.holder == canon" for="4s">The Canon hands it over, with the air of one who had been thinking of a new roof.</line>
    <line when="dowry.holder == none and dowry.place == library" for="4s">It is where he left it, give or take.</line>
    <line when="dowry.holder == none and dowry.place != library" for="4s">It is not in the library. Somebody has put it down somewhere, and cannot think where.</line>
    <line when="dowry.holder == jasper" for="4s">The best man happens to have it with him, for safety.</line>
    <line when="dowry.holder == wynn" for="4s">It turns out that the usher has been carrying it about all day.</line>
  </event>

  <action name="point_him_out" roles="me:principal" effect="jasper.exposed = true"/>
  <event name="ask_the_usher" planned="false" seen="true" during="evening"
         trigger="times(present_dowry) over 0 and dowry.holder == crake and not jasper.exposed and times(started ask_the_usher) under 3
                  and times(ask_the_usher) == 0">
    <line by="colonel" to="wynn">You! Usher! You were meant to see that nothing happened.</line>
    <choice who="wynn" timeout="12s" default="saw_nothing">
      <option name="point_him_out" label="Point to Jasper" when="knows(wynn, finished(pinch(jasper, _))) or knows(wynn, finished(shake_on_it(jasper, _)))">
        <line by="wynn" to="colonel">Ask the best man, sir. And then ask the caterer.</line>
      </option>
      <option name="saw_nothing" label="Say that you saw nothing">
        <line by="wynn" to="colonel">And I saw nothing happen, sir.</line>
      </option>
    </choice>
  </event>

  <event name="denounce" roles="witness:guest" planned="false" during="evening" at="colonel" loudness="loud"
         trigger="times(present_dowry) over 0 and dowry.holder == crake and since(present_dowry) over 15s and not jasper.exposed"
         effect="jasper.exposed = true">
    <casting role="witness" primed="believes(witness, times(pinch(jasper, _))) over 0"/>
    <line for="4s">A guest whom neither family can place puts up a hand.</line>
    <line by="witness" to="colonel" for="6s">I'd only gone in to look for the lavatory. But that gentleman took it. He was whistling.</line>
    <line by="jasper" for="4s">Two hundred people on a lawn, and one of them had to be paying attention.</line>
  </event>
</scenario>
