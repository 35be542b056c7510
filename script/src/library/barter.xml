<!-- Getting things from people: asking, trading, making friends, and sending someone else. -->
<scenario format="1">
  <include library="narrative"/>
  <relation name="fancies" of="character prop"/>

  <fact name="has" roles="who:character it:prop" is="it.holder == who">
    <phrase>[who] [who:has|have] [it]</phrase>
    <phrase form="question">[who:has|have] [who] got [it]</phrase>
  </fact>

  <!-- These tasks answer for the other party, so the player is only ever asked to hand a thing over. -->
  <goal name="obtain" roles="me:character it:prop" done="it.holder == me">
    <phrase>get hold of [it]</phrase>
    <task action="ask_for(me, owner, it)" pick="owner:character" when="it.holder == owner and not plays(owner)"/>
    <task action="trade(me, owner, mine, it)" pick="owner:character mine:prop"
          when="it.holder == owner and not plays(owner) and mine.holder != owner
                and (fancies(owner, mine) or (mine.holder == me and not knows(me, fancies(owner, mine))))"/>
    <task action="hand_over(helper, it, me)" pick="helper:character"
          when="not knows(helper, decided(obtain(helper, it))) or knows(helper, intends(hand_over(helper, it, me)))"/>
  </goal>

  <goal name="befriend" roles="me:character other:character" done="regard(other, me) at least 0.5">
    <phrase>win [other] over</phrase>
    <task action="treat(me, other, it)" pick="it:prop"
          when="it.holder != other and not plays(other) and (fancies(other, it) or (it.holder == me and not knows(me, fancies(other, it))))"/>
  </goal>

  <action name="ask_for" roles="me:character owner:character it:prop" at="owner" interest="0.2"
          when="it.holder == owner" effect="it.holder = me">
    <phrase>ask [owner] for [it]</phrase>
    <phrase form="past">[me] got [it] from [owner]</phrase>
    <line id="ask_for" by="me" to="owner">{May I have|Could you spare} [it]?</line>
    <line id="ask_for.yes" by="owner" to="me">{For you, gladly.|Take it, and welcome.}</line>
    <obstacle name="no_friend" when="regard(owner, me) under 0.5" opens="befriend(me, owner)">
      <phrase>[owner:subject] [owner:is|are|am] no friend of [me:theirs]</phrase>
      <line id="no_friend" by="me" to="owner">{May I have|Could you spare} [it]?</line>
      <line id="no_friend.no" by="owner" to="me">{What have you ever done for me?|I keep my favours for my friends.}</line>
    </obstacle>
  </action>

  <action name="trade" roles="me:character owner:character mine:prop theirs:prop" at="owner" interest="0.3"
          when="theirs.holder == owner" effect="theirs.holder = me; mine.holder = owner">
    <phrase>offer [owner] [mine] for [theirs]</phrase>
    <phrase form="past">[me] gave [owner] [mine] for [theirs]</phrase>
    <line id="trade" by="me" to="owner">[mine] for [theirs]. What do you say?</line>
    <line id="trade.yes" by="owner" to="me">{Done.|It's a bargain.}</line>
    <obstacle name="nothing_to_trade" when="mine.holder != me" opens="obtain(me, mine)" known-to="character">
      <phrase>[me] [me:hasn't|haven't] got [mine]</phrase>
    </obstacle>
    <obstacle name="no_deal" when="not fancies(owner, mine)">
      <phrase>[owner:subject] [owner:has|have] no use for [mine]</phrase>
      <line id="no_deal" by="me" to="owner">[mine] for [theirs]. What do you say?</line>
      <line id="no_deal.no" by="owner" to="me">What would I want with [mine]?</line>
    </obstacle>
  </action>

  <action name="treat" roles="me:character other:character it:prop" at="other" interest="0.3"
          effect="it.holder = other; regard(other, me) += 0.6">
    <phrase>make [other] a present of [it]</phrase>
    <phrase form="past">[me] made [other] a present of [it]</phrase>
    <line id="treat" by="me" to="other">I'd like you to have [it].</line>
    <line id="treat.yes" by="other" to="me">{I shan't forget this.|For me? Well, now.}</line>
    <obstacle name="nothing_to_give" when="it.holder != me" opens="obtain(me, it)" known-to="character">
      <phrase>[me] [me:hasn't|haven't] got [it]</phrase>
    </obstacle>
    <obstacle name="unwanted" when="not fancies(other, it)">
      <phrase>[other:subject] [other:doesn't|don't] care for [it]</phrase>
      <line id="unwanted" by="me" to="other">I'd like you to have [it].</line>
      <line id="unwanted.no" by="other" to="me">{Keep it.|I wouldn't like to have it.}</line>
    </obstacle>
  </action>

  <action name="hand_over" roles="me:character it:prop to:character" at="to" interest="0.2"
          effect="it.holder = to; regard(to, me) += 0.3">
    <phrase>bring [to] [it]</phrase>
    <phrase form="past">[me] brought [to] [it]</phrase>
    <line id="hand_over" by="me" to="to">[it], as promised.</line>
    <obstacle name="nothing_to_bring" when="it.holder != me" opens="obtain(me, it)" known-to="character">
      <phrase>[me] [me:hasn't|haven't] got [it]</phrase>
    </obstacle>
  </action>
</scenario>
