<!-- What the passengers, the officer and Maureen want, and what each can do about it. -->
<scenario format="1">

  <!-- ===== The passengers ===== -->

  <goal name="get_through" roles="me:passenger" done="me.stage == gone" importance="0.9" interest="0">
    <phrase>get out of this airport</phrase>
    <task action="join_queue(me)" when="me.stage == landed and now at least me.due"/>
    <task action="declare(me, it)" pick="it:food" when="me.stage == queuing and me.carrying and me.favours == it and me.honesty over me.thrift"/>
    <task action="step_up(me)" when="me.stage == queuing and not (me.carrying and me.honesty over me.thrift)"/>
    <task action="eat(me, it)" pick="it:food"
          when="me.stage == queuing and me.carrying and me.favours == it and me.peckish over 0.7 and some(p in passenger: p.stage == at_counter)"/>
    <task action="walk_out(me)" when="me.stage == cleared"/>
    <task action="edge_off(me)" when="me.stage == at_counter and now over me.since + 12s"/>
  </goal>

  <goal name="get_stamped" roles="me:passenger" done="me.verdict != none" importance="0.7" interest="0">
    <phrase>get that card stamped</phrase>
    <task action="plead(me)" when="not me.pleaded"/>
    <task action="bribe(me)" when="me.pleaded and me.carrying and not me.declared and not me.offering"/>
  </goal>

  <action name="join_queue" roles="me:passenger" at="yellow_line" takes="2s" effect="me.stage = queuing" interest="0">
    <phrase>join the queue</phrase>
    <line id="join_queue">[me] {wheels a case up to the yellow line|stops with both feet on the yellow line|stands at the yellow line, reading the notices}.</line>
  </action>

  <action name="declare" roles="me:passenger it:food" at="counter" values="honesty:0.5" interest="0"
          effect="me.stage = at_counter; me.since = now; me.declared = true; me.carrying = true;
                  for every s in staff: knows(s, wants(deal_with(okoro, me))) = true">
    <phrase>declare the [it]</phrase>
    <line id="declare.card">[me] puts a card on the counter. Under "Food", the tick is in "Yes".</line>
    <line id="declare" by="me" to="okoro">I have some [it].</line>
    <obstacle name="counter_taken" when="some(p in passenger: p.stage == at_counter)" known-to="passenger" interest="0">
      <phrase>the counter is taken</phrase>
      <line id="counter_taken" by="maureen" to="me">Behind the line, please.</line>
    </obstacle>
  </action>

  <action name="step_up" roles="me:passenger" at="counter" interest="0"
          effect="me.stage = at_counter; me.since = now;
                  for every s in staff: knows(s, wants(deal_with(okoro, me))) = true">
    <phrase>declare nothing</phrase>
    <line id="step_up.card">[me] puts a card on the counter. Under "Food", the tick is in "No".</line>
    <line id="step_up" by="me" to="okoro">Nothing to declare.</line>
    <obstacle name="not_your_turn" when="some(p in passenger: p.stage == at_counter)" known-to="passenger" interest="0">
      <phrase>the counter is taken</phrase>
      <line id="not_your_turn" by="maureen" to="me">Behind the line, please.</line>
    </obstacle>
  </action>

  <action name="eat" roles="me:passenger it:food" takes="6s" values="thrift:0.5" interest="0.7" effect="me.carrying = false">
    <phrase>eat the evidence</phrase>
    <phrase form="past">[me] ate [me:their] [it] in the queue</phrase>
    <line id="eat">[me] turns to face the wall and, without pleasure, eats a great deal of [it].</line>
  </action>

  <action name="edge_off" roles="me:passenger" interest="0">
    <phrase>make for the door</phrase>
    <obstacle name="unstamped" when="me.verdict == none" opens="get_stamped(me)" interest="0">
      <phrase>the card has no stamp</phrase>
      <line id="unstamped.try">[me] {takes a small step towards the door|picks up [me:their] case, experimentally|begins to drift}.</line>
      <line id="unstamped" by="maureen" to="me">{Not without a stamp.|We haven't finished enjoying you.|The door's on a button, and I've got the button.}</line>
    </obstacle>
  </action>

  <action name="plead" roles="me:passenger" at="counter" takes="4s" when="me.verdict == none" interest="0" effect="me.pleaded = true">
    <phrase>plead</phrase>
    <line id="plead" by="me" to="okoro">Will this take long?</line>
  </action>

  <action name="bribe" roles="me:passenger" at="counter" when="me.verdict == none" values="honesty:-1 thrift:0.2" interest="0.8"
          effect="me.offering = true">
    <phrase>offer a bribe</phrase>
    <phrase form="past">[me] tried to buy an officer for twenty pounds</phrase>
    <line id="bribe.note">[me] slides a passport across. There is twenty pounds in it.</line>
    <line id="bribe" by="me" to="okoro" manner="low">Page nine is interesting.</line>
  </action>

  <action name="walk_out" roles="me:passenger" at="barrier" takes="1s" interest="0"
          effect="me.stage = gone; exit.closed = not some(p in passenger: p != me and p.stage == cleared)">
    <phrase>go home</phrase>
    <line id="walk_out">[me] {looks along the taxi drivers' signs|switches on a phone, and it goes off like a fruit machine|stands under the clock, and breathes}.</line>
  </action>

  <!-- ===== The officer ===== -->

  <goal name="deal_with" roles="me:staff who:passenger" done="who.verdict != none" importance="0.8" interest="0">
    <phrase>deal with [who]</phrase>
    <task action="search(me, who, it)" pick="it:food" when="who.favours == it and not who.searched"/>
    <task action="wave(me, who)"/>
    <task action="confiscate(me, who, it)" pick="it:food" when="who.favours == it and who.carrying"/>
    <task action="fine(me, who)"/>
    <task action="pocket(me, who)" when="who.offering"/>
  </goal>

  <action name="search" roles="me:staff who:passenger it:food" at="desk" takes="9s" values="rigour:1" interest="0" succeeds="who.carrying"
          effect="who.searched = true; who.carrying = true">
    <phrase>search [who:possessive] case</phrase>
    <line id="search.open" by="me" to="who">Open it up, please.</line>
    <line id="search.find">{Under the shirts|Inside a boot|Rolled in a towel}: [it], and plenty of it.</line>
    <line id="search.found" by="who" to="me">Ah.</line>
    <fails takes="9s">
      <line id="search.open_empty" by="me" to="who">Open it up, please.</line>
      <line id="search.empty">{Laundry|A great many socks|Laundry, and a snow globe}. No food.</line>
      <line id="search.innocent" by="who" to="me">I did say.</line>
    </fails>
  </action>
  <reaction name="empty_search" for="okoro" on="failed search(me, ?who, _)"
            effect="who.searched = true; world.empty_searches += 1;
                    for every s in staff: (believes(s, who.carrying) = false; believes(s, who.searched) = true)"/>
  <reaction name="empty_seizure" for="okoro" on="failed confiscate(me, ?who, _)"
            effect="who.searched = true; world.empty_searches += 1;
                    for every s in staff: (believes(s, who.carrying) = false; believes(s, who.searched) = true)"/>

  <action name="wave" roles="me:staff who:passenger" at="desk" interest="0.5"
          effect="who.stage = cleared; exit.closed = false;
                  who.verdict = if not who.carrying then right else if not who.declared then unfined else if who.favours.banned then unbinned else right">
    <phrase>wave [who] through</phrase>
    <phrase form="past">[me] waved [who] through</phrase>
    <line id="wave" by="me" to="who">Thank you. On you go.</line>
    <line id="wave.reply" by="who" to="me">Thank you.</line>
  </action>

  <action name="confiscate" roles="me:staff who:passenger it:food" at="desk" interest="0.5"
          effect="who.stage = cleared; exit.closed = false;
                  who.verdict = if not who.declared then unfined else if it.banned then right else harsh">
    <phrase>confiscate [who:possessive] [it]</phrase>
    <phrase form="past">[me] confiscated [who:possessive] [it]</phrase>
    <line id="confiscate" by="me" to="who">You can go. The [it] can't.</line>
    <line id="confiscate.bin">The yellow bin closes on it.</line>
    <line id="confiscate.reply" by="who" to="me">Oh.</line>
    <obstacle name="nothing_to_bin" when="not who.carrying" interest="0">
      <phrase>there is none</phrase>
      <line id="nothing_to_bin" by="me" to="who">I'll have the [it], please.</line>
      <line id="nothing_to_bin.reply" by="who" to="me">What [it]?</line>
      <line id="nothing_to_bin.look">The case is opened. There is no [it].</line>
    </obstacle>
  </action>

  <action name="fine" roles="me:staff who:passenger" at="desk" interest="0.5"
          effect="who.stage = cleared; exit.closed = false;
                  who.verdict = if who.carrying and not who.declared then right else harsh">
    <phrase>fine [who]</phrase>
    <phrase form="past">[me] fined [who]</phrase>
    <line id="fine" by="me" to="who">Failure to declare. That's three hundred pounds.</line>
    <line id="fine.reply" by="who" to="me">Three hundred.</line>
  </action>

  <action name="pocket" roles="me:staff who:passenger" at="desk" values="honesty:-1" interest="1"
          effect="who.stage = cleared; exit.closed = false; who.verdict = bought">
    <phrase>take [who:possessive] money</phrase>
    <phrase form="past">[me] took [who:possessive] money</phrase>
    <line id="pocket.note">The passport goes back a little thinner.</line>
    <line id="pocket" by="me" to="who">That all seems to be in order.</line>
  </action>

  <!-- ===== Maureen ===== -->

  <goal name="train" roles="me:staff" done="every(p in passenger: p.discussed)" importance="1" interest="0">
    <phrase>get through the morning</phrase>
    <task action="brief(me)" when="not world.briefed"/>
    <task action="gossip(me, who)" pick="who:passenger" when="who.verdict != none and not who.discussed"/>
    <task action="take_over(me, who)" pick="who:passenger" when="who.stage == at_counter and now over who.since + 2m"/>
  </goal>

  <action name="brief" roles="me:staff" takes="14s" interest="0" effect="world.briefed = true">
    <phrase>explain the job</phrase>
    <line id="brief.fine" by="me" to="okoro">Food they haven't declared, you fine. Declared and on today's list, you bin. Anyone else goes home.</line>
    <line id="brief.list" by="me" to="okoro">Ask me about the list. And ask them before you go rummaging. They've all been staring at each other for nine hours.</line>
  </action>

  <action name="gossip" roles="me:staff who:passenger" takes="5s" interest="0" effect="who.discussed = true">
    <phrase>gossip about [who]</phrase>
    <line id="gossip" by="me" to="okoro" manner="low">{They've moved Gerald to freight. Nobody will say why, but it was eels.|The last one at your desk married a passenger. Searched him twice first.|You know the beagle's on more than you are.|The supervisor hasn't bought a cheese since 2009. I'm not saying anything.}</line>
  </action>

  <action name="take_over" roles="me:staff who:passenger" interest="0" when="who.stage == at_counter"
          effect="who.stage = cleared; exit.closed = false; who.verdict = ducked">
    <phrase>take [who] off Okoro's hands</phrase>
    <line id="take_over.stamp">[me] reaches across and stamps the card.</line>
    <line id="take_over" by="me" to="who">{Off you go. My colleague is thinking.|Go on, love. It's nothing you did.|Through you go, before we all retire.}</line>
  </action>

  <!-- ===== Talk ===== -->

  <!-- Unlike the library's, this lets the officer put one question to everyone, whatever the last one said. -->
  <rule name="enquire" roles="me:staff to:character what:fact"
        when="plays(me) and not heard(to, me, asked(what)) and not heard(me, to, what) and not heard(me, to, denied(what))
              and not heard(me, to, shrugged(what))
              and (some(p in passenger: doer(what) == p and p.verdict == none and p.stage != landed and not p.searched and not p.declared)
                   or (doer(what) == none and to == maureen))"
        effect="heard(to, me, asked(what)) = true">
    <phrase>ask [to] whether [what]</phrase>
    <line id="enquire" by="me" to="to">[what:question]?</line>
  </rule>

  <!-- A passenger lies for themself, but not for a stranger. -->
  <rule name="conceal" roles="me:character to:character what:fact" values="honesty:-1" thread="closes" appeal="1.5"
        when="doer(what) == me and heard(me, to, asked(what)) and knows(me, what)"
        effect="heard(me, to, asked(what)) = false; heard(to, me, denied(what)) = true; knows(to, what) = false">
    <phrase>lie, and deny that [what]</phrase>
    <line id="conceal" by="me" to="to">No.</line>
  </rule>

  <!-- Only deeds are news here. -->
  <rule name="inform" roles="me:character to:staff what:statement" appeal="-0.4" motive="2 * interest(what)"
        when="past(what) and interest(what) over 0 and knows(me, what) and not knows(to, what) and doer(what) != to and doer(what) != me"
        effect="tells(me, to, what)">
    <phrase>tell [to] that [what:news]</phrase>
    <line id="inform" by="me" to="to">[what:news].</line>
  </rule>

  <!-- Tips go to the officer, about whoever has still to be dealt with. A false one is worded as a true one is. -->
  <rule name="mention" roles="me:character to:staff what:fact" loudness="whisper" values="discretion:-1" appeal="0.9"
        when="plays(to) and knows(me, what) and unsure(to, what) and doer(what) != me and not heard(me, to, asked(what))
              and (some(p in passenger: doer(what) == p and p.verdict == none and p.stage != landed)
                   and (me == maureen or some(p in passenger: p == me and p.pleaded and p.verdict == none)))"
        effect="tells(me, to, what)">
    <phrase>tell [to] that [what]</phrase>
    <line id="mention" by="me" to="to" manner="low">By the way, [what].</line>
  </rule>

  <rule name="mislead" roles="me:passenger to:staff what:fact" loudness="whisper" values="honesty:-1" appeal="0.85"
        when="plays(to) and me.pleaded and me.verdict == none and not knows(me, what) and not unsure(me, what) and unsure(to, what)
              and some(p in passenger: doer(what) == p and p != me and p.verdict == none)"
        effect="tells(me, to, what)">
    <phrase>lie to [to] that [what]</phrase>
    <line id="mislead" by="me" to="to" manner="low">By the way, [what].</line>
  </rule>

  <!-- Maureen advises on what she believes, and judges by how it came out. -->
  <rule name="encourage" roles="me:staff to:staff what:task" appeal="0.8"
        when="doer(what) == to and knows(me, can(what)) and approval(me, what) over 0 and stands(what) and not heard(to, me, urged(what))
              and some(p in passenger: involves(what, p) and p.carrying and not p.declared)"
        effect="tells(me, to, urged(what))">
    <phrase>urge [to] to [what:infinitive]</phrase>
    <line id="encourage" by="me" to="to">I'd [what:infinitive], if I were you.</line>
  </rule>

  <rule name="dissuade" roles="me:staff to:staff what:task" appeal="1"
        when="doer(what) == to and knows(me, can(what)) and approval(me, what) under 0 and stands(what) and not heard(to, me, warned(what))"
        effect="tells(me, to, warned(what))">
    <phrase>warn [to] not to [what:infinitive]</phrase>
    <line id="dissuade" by="me" to="to" manner="low">Don't [what:infinitive].</line>
  </rule>

  <rule name="congratulate" roles="me:staff to:staff what:task" appeal="1.5"
        when="doer(what) == to and knows(me, finished(what)) and interest(what) over 0 and not heard(to, me, praised(what))
              and some(p in passenger: involves(what, p) and p.verdict == right)"
        effect="heard(to, me, praised(what)) = true">
    <phrase>praise [to], since [what:past]</phrase>
    <line id="congratulate" by="me" to="to">You were right to [what:infinitive].</line>
  </rule>

  <rule name="condemn" roles="me:staff to:staff what:task" appeal="1.5"
        when="doer(what) == to and knows(me, finished(what)) and interest(what) over 0 and not heard(to, me, blamed(what))
              and some(p in passenger: involves(what, p) and (p.verdict == harsh or p.verdict == bought))"
        effect="heard(to, me, blamed(what)) = true">
    <phrase>condemn [to], since [what:past]</phrase>
    <line id="condemn" by="me" to="to">What possessed you to [what:infinitive]?</line>
  </rule>

  <rule name="rue_fine" roles="me:staff to:staff what:task" appeal="1.5"
        when="doer(what) == to and knows(me, finished(what)) and interest(what) over 0 and not heard(to, me, blamed(what))
              and some(p in passenger: involves(what, p) and p.verdict == unfined)"
        effect="heard(to, me, blamed(what)) = true">
    <phrase>correct [to], since [what:past]</phrase>
    <line id="rue_fine" by="me" to="to">{Food in the case, and No on the card. That was a fine.|That was three hundred pounds, walking away. Undeclared, you fine.|Undeclared food, that. You could hear it.}</line>
  </rule>

  <rule name="rue_bin" roles="me:staff to:staff what:task" appeal="1.5"
        when="doer(what) == to and knows(me, finished(what)) and interest(what) over 0 and not heard(to, me, blamed(what))
              and some(p in passenger: involves(what, p) and p.verdict == unbinned)"
        effect="heard(to, me, blamed(what)) = true">
    <phrase>correct [to], since [what:past]</phrase>
    <line id="rue_bin" by="me" to="to">{That was on the list. Owning up doesn't make it legal.|On the list, that. It's why we have a bin.}</line>
  </rule>
</scenario>
