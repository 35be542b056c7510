<!-- The standard narrative logic. docs/talk.md says what each rule is for. -->
<scenario format="1">
  <value name="honesty" usual="0.7"/>
  <value name="discretion" usual="0.5"/>
  <!-- What the first thinks of the second: above 0 well, and below it ill. -->
  <relation name="regard" of="character character" type="number"/>

  <predicate name="might" of="goal"/>
  <predicate name="decided" of="goal"/>
  <predicate name="asked" of="matter" open="true"/>
  <predicate name="refused" of="task"/>
  <predicate name="urged" of="aim"/>
  <predicate name="warned" of="aim"/>
  <predicate name="praised" of="task" past="true"/>
  <predicate name="blamed" of="task" past="true"/>
  <predicate name="denied" of="matter" past="true"/>
  <predicate name="passed_on" of="task" past="true"/>
  <predicate name="reproached" of="task" past="true"/>
  <predicate name="shrugged" of="fact"/>

  <!-- ===== Deciding and doing ===== -->

  <rule name="decide" roles="me:character what:goal" stance="for" thread="opens" appeal="0.3" motive="0.8 * serves(me, what)"
        when="doer(what) == me and not knows(me, wants(what)) and (knows(me, needs(what)) or knows(me, might(what)))
              and (stands(needs(what)) or (knows(me, might(what)) and stands(what)))"
        effect="knows(me, wants(what)) = true; knows(me, decided(what)) = knows(me, needs(what)) and not knows(me, might(what))">
    <phrase>set out to [what:infinitive]</phrase>
    <line id="decide">[me:subject] {decides|resolves|sets out} to [what:infinitive].</line>
  </rule>

  <rule name="abandon" roles="me:character what:goal" thread="closes" appeal="1" takes="0s"
        when="doer(what) == me and knows(me, wants(what)) and knows(me, decided(what)) and not stands(needs(what))"
        effect="for every c in character: knows(c, wants(what)) = false">
    <phrase>stop trying to [what:infinitive]</phrase>
    <line id="abandon">[me:subject] no longer needs to [what:infinitive].</line>
  </rule>

  <rule name="perform" roles="me:character what:task" performs="true" stance="for" thread="closes" appeal="0.3"
        when="doer(what) == me and knows(me, can(what)) and serves(me, what) over 0 and stands(what) and not hindered(me, what)"
        motive="serves(me, what) + (if knows(me, urged(what)) then 0.3 else 0) - (if knows(me, warned(what)) then 0.8 else 0)"/>

  <!-- ===== Telling ===== -->

  <rule name="inform" roles="me:character to:character what:statement" appeal="-0.4"
        when="interest(what) over 0 and knows(me, what) and not knows(to, what) and not knows(me, secret(subject(what)))
              and not (past(what) and doer(what) == to) and not heard(to, me, denied(subject(what))) and stands(what)"
        motive="if doer(what) == me then interest(what) else if past(what) then 2 * interest(what)
                else if doer(what) == to then interest(what) + 0.5 + regard(me, to) else interest(what)"
        effect="tells(me, to, what)">
    <phrase>tell [to] that [what:news]</phrase>
    <line id="inform" by="me" to="to">{Listen.|By the way,|} [what:news].</line>
  </rule>

  <rule name="confide" roles="me:character to:character what:statement" loudness="whisper" appeal="-0.6"
        when="interest(what) over 0 and knows(me, what) and not knows(to, what) and knows(me, secret(subject(what)))
              and doer(what) == me and stands(what)"
        motive="interest(what) / 2 + regard(me, to)"
        effect="tells(me, to, what); tells(me, to, secret(subject(what)))">
    <phrase>confide in [to] that [what:news]</phrase>
    <line id="confide" by="me" to="to" manner="low">{Keep this to yourself.|Not a word to anyone.} [what:news].</line>
  </rule>

  <rule name="leak" roles="me:character to:character what:statement" loudness="whisper" values="discretion:-1"
        when="interest(what) over 0 and knows(me, what) and not knows(to, what) and knows(me, secret(subject(what)))
              and doer(what) != me and doer(what) != to and stands(what)"
        motive="interest(what) - regard(me, doer(what))"
        effect="tells(me, to, what); tells(me, to, secret(subject(what)))">
    <phrase>let slip to [to] that [what:news]</phrase>
    <line id="leak" by="me" to="to" manner="low">{I promised not to tell.|You didn't hear this from me.} [what:news].</line>
  </rule>

  <!-- ===== Urging ===== -->

  <rule name="suggest" roles="me:character to:character what:task" stance="for" motive="regard(me, to)"
        when="doer(what) == to and knows(me, can(what)) and not knows(to, can(what)) and serves(to, what) over 0 and stands(what)"
        effect="tells(me, to, can(what))">
    <phrase>suggest that [to:subject] might [what:infinitive]</phrase>
    <line id="suggest" by="me" to="to">You could {always|} [what:infinitive].</line>
  </rule>

  <rule name="encourage" roles="me:character to:character what:aim" stance="for" appeal="-0.3" motive="regard(me, to)"
        when="doer(what) == to and knows(to, what) and (knows(me, can(what)) or knows(me, wants(what)))
              and not heard(to, me, urged(what)) and not heard(to, me, warned(what)) and stands(what) and not hindered(me, what)"
        effect="tells(me, to, urged(what))">
    <phrase>urge [to] to [what:infinitive]</phrase>
    <line id="encourage" by="me" to="to">{You should|You really ought to|Go on,} [what:infinitive].</line>
  </rule>

  <rule name="dissuade" roles="me:character to:character what:aim" stance="against" appeal="-0.5" motive="-regard(me, to)"
        when="doer(what) == to and (knows(me, can(what)) or knows(me, wants(what)))
              and not heard(to, me, urged(what)) and not heard(to, me, warned(what)) and stands(what) and not hindered(me, what)"
        effect="tells(me, to, warned(what))">
    <phrase>warn [to] not to [what:infinitive]</phrase>
    <line id="dissuade" by="me" to="to">{Don't|Whatever you do, don't|You'd be a fool to} [what:infinitive].</line>
  </rule>

  <!-- ===== Delegating ===== -->

  <rule name="delegate" roles="me:character to:character what:task" stance="for" thread="opens" appeal="-0.3"
        when="doer(what) == to and knows(me, can(what)) and not knows(to, asked(what)) and not knows(to, intends(what))
              and not heard(me, to, refused(what)) and serves(me, what) over 0 and stands(what)"
        motive="serves(me, what) / 2"
        effect="tells(me, to, can(what)); heard(to, me, asked(what)) = true">
    <phrase>ask [to] to [what:infinitive]</phrase>
    <line id="delegate" by="me" to="to">{I need your help.|A favour.} Will you [what:infinitive]?</line>
  </rule>

  <rule name="accept" roles="me:character to:character what:task" stance="for" appeal="0.5" motive="regard(me, to)"
        when="doer(what) == me and heard(me, to, asked(what))"
        effect="knows(me, asked(what)) = false; knows(me, intends(what)) = true; tells(me, to, intends(what))">
    <phrase>agree to [what:infinitive]</phrase>
    <line id="accept" by="me" to="to">{Very well.|Leave it with me.} I'll [what:infinitive].</line>
  </rule>

  <rule name="refuse" roles="me:character to:character what:task" stance="against" appeal="0.7" motive="-regard(me, to)"
        when="doer(what) == me and heard(me, to, asked(what))"
        effect="knows(me, asked(what)) = false; heard(to, me, refused(what)) = true">
    <phrase>refuse to [what:infinitive]</phrase>
    <line id="refuse" by="me" to="to">{No.|Ask someone else.} I won't [what:infinitive].</line>
  </rule>

  <!-- A refusal is not for ever. -->
  <rule name="relent" roles="me:character to:character what:task" stance="for" thread="opens" motive="regard(me, to)"
        when="doer(what) == me and heard(to, me, refused(what)) and regard(me, to) at least 0.5 and stands(what)"
        effect="heard(to, me, refused(what)) = false; knows(me, intends(what)) = true; tells(me, to, intends(what))">
    <phrase>agree after all to [what:infinitive]</phrase>
    <line id="relent" by="me" to="to">I've thought again. I'll [what:infinitive].</line>
  </rule>

  <!-- ===== Judging ===== -->

  <rule name="congratulate" roles="me:character to:character what:task" stance="for" appeal="-0.5"
        when="doer(what) == to and knows(me, finished(what)) and not heard(to, me, praised(what)) and not heard(to, me, blamed(what))"
        motive="if involves(what, me) then regard(me, to) / 2 else 0"
        effect="heard(to, me, praised(what)) = true; regard(to, me) += 0.1">
    <phrase>praise [to], since [what:past]</phrase>
    <line id="congratulate" by="me" to="to">You were right to [what:infinitive].{| Well done.}</line>
  </rule>

  <rule name="condemn" roles="me:character to:character what:task" stance="against" appeal="-0.2"
        when="doer(what) == to and knows(me, finished(what)) and not heard(to, me, praised(what)) and not heard(to, me, blamed(what))"
        motive="-regard(me, to) / 2"
        effect="heard(to, me, blamed(what)) = true; regard(to, me) -= 0.2; regard(me, to) -= 0.2">
    <phrase>condemn [to], since [what:past]</phrase>
    <line id="condemn" by="me" to="to">{How could you|What possessed you to} [what:infinitive]?</line>
  </rule>

  <!-- ===== Who said so ===== -->

  <rule name="cite" roles="me:character to:character source:character what:task" values="discretion:-0.5" appeal="0.1"
        when="doer(what) == to and heard(me, source, finished(what)) and not heard(me, me, finished(what))
              and heard(to, me, blamed(what)) and not heard(to, source, passed_on(what))"
        motive="if heard(me, to, denied(what)) then 0.5 else 0"
        effect="heard(to, source, passed_on(what)) = true">
    <phrase>name [source] as the one who said that [what:past]</phrase>
    <line id="cite" by="me" to="to">{I had it from [source].|It was [source] who told me.}</line>
  </rule>

  <rule name="reproach" roles="me:character to:character what:task" appeal="0.6"
        when="doer(what) == me and heard(me, to, passed_on(what)) and not heard(to, me, reproached(what))"
        effect="heard(to, me, reproached(what)) = true; regard(me, to) -= 0.5">
    <phrase>reproach [to] for saying that [what:past]</phrase>
    <line id="reproach" by="me" to="to">So you've been telling people that [what:past].</line>
  </rule>

  <rule name="protest" roles="me:character to:character what:task" appeal="0.8"
        when="doer(what) == me and heard(me, to, blamed(what)) and not knows(me, finished(what)) and not heard(to, me, denied(what))"
        effect="heard(to, me, denied(what)) = true; if regard(to, me) over -0.5 then knows(to, finished(what)) = false">
    <phrase>deny that [what:past]</phrase>
    <line id="protest" by="me" to="to">{That's a lie.|Who says so?} I did not [what:infinitive].</line>
  </rule>

  <!-- ===== Asking ===== -->

  <rule name="enquire" roles="me:character to:character what:fact" thread="opens" appeal="0.2"
        when="unsure(me, what) and doer(what) != me and not heard(to, me, asked(what)) and not heard(me, to, denied(what))
              and not heard(me, to, shrugged(what))"
        motive="serves(me, what) * interest(what) * (if doer(what) == to then 4 else 3) - (if knows(me, denied(what)) then 2 else 1)"
        effect="heard(to, me, asked(what)) = true">
    <phrase>ask [to] whether [what]</phrase>
    <line id="enquire" by="me" to="to">[what:question]?</line>
  </rule>

  <rule name="confirm" roles="me:character to:character what:fact" thread="closes" appeal="1" motive="regard(me, to)"
        when="heard(me, to, asked(what)) and knows(me, what)"
        effect="heard(me, to, asked(what)) = false; tells(me, to, what)">
    <phrase>answer that [what]</phrase>
    <line id="confirm" by="me" to="to">{Yes,|As it happens,} [what].</line>
  </rule>

  <rule name="gainsay" roles="me:character to:character what:fact" thread="closes" appeal="1"
        when="heard(me, to, asked(what)) and not knows(me, what) and (doer(what) == me or not unsure(me, what))"
        effect="heard(me, to, asked(what)) = false; heard(to, me, denied(what)) = true; knows(to, what) = false">
    <phrase>answer no, to whether [what]</phrase>
    <line id="gainsay" by="me" to="to">{No.|Afraid not.}</line>
  </rule>

  <rule name="shrug" roles="me:character to:character what:fact" thread="closes" appeal="1"
        when="heard(me, to, asked(what)) and unsure(me, what) and doer(what) != me"
        effect="heard(me, to, asked(what)) = false; heard(to, me, shrugged(what)) = true">
    <phrase>plead ignorance of whether [what]</phrase>
    <line id="shrug" by="me" to="to">{How should I know?|I couldn't say.}</line>
  </rule>

  <rule name="mention" roles="me:character to:character what:fact" appeal="-0.3"
        when="knows(me, what) and not knows(to, what) and doer(what) != to and not heard(me, to, asked(what))
              and not heard(to, me, what) and not heard(to, me, denied(what))"
        motive="interest(what) / 2 + serves(to, what) * regard(me, to)"
        effect="tells(me, to, what)">
    <phrase>tell [to] that [what]</phrase>
    <line id="mention" by="me" to="to">{By the way,|You know} [what].</line>
  </rule>

  <!-- ===== Lying ===== -->

  <rule name="deny" roles="me:character to:character what:task" values="honesty:-1" appeal="0.1"
        motive="if heard(to, to, finished(what)) then -0.6 else interest(what)"
        when="doer(what) == me and knows(me, finished(what)) and heard(me, to, blamed(what)) and not heard(to, me, denied(what))"
        effect="heard(to, me, denied(what)) = true;
                if regard(to, me) over -0.5 and not heard(to, to, finished(what)) then knows(to, finished(what)) = false">
    <phrase>lie, and deny that [what:past]</phrase>
    <line id="deny" by="me" to="to">{That's a lie.|Who says so?} I did not [what:infinitive].</line>
  </rule>

  <rule name="frame" roles="me:character to:character other:character what:task" values="honesty:-1" loudness="whisper" appeal="-0.4"
        when="doer(what) == me and knows(me, finished(what)) and not involves(what, other) and doer(recast(other, what)) == other
              and not knows(to, finished(what))
              and not knows(me, passed_on(what)) and not knows(to, finished(recast(other, what)))"
        motive="(if knows(me, secret(what)) then 0.6 else 0) - regard(me, other)"
        effect="tells(me, to, finished(recast(other, what))); knows(me, passed_on(what)) = true">
    <phrase>lie to [to] that [what:past by other]</phrase>
    <line id="frame" by="me" to="to" manner="low">{I saw it myself.|I hate to say it.} [what:past by other].</line>
  </rule>

  <rule name="conceal" roles="me:character to:character what:fact" values="honesty:-1" thread="closes" appeal="1.3"
        motive="(if involves(what, me) then 0 else regard(me, doer(what)) - 0.6) - regard(me, to)"
        when="heard(me, to, asked(what)) and knows(me, what)"
        effect="heard(me, to, asked(what)) = false; heard(to, me, denied(what)) = true; knows(to, what) = false">
    <phrase>lie, and deny that [what]</phrase>
    <line id="conceal" by="me" to="to">{No.|Afraid not.}</line>
  </rule>

  <rule name="mislead" roles="me:character to:character what:fact" values="honesty:-1" loudness="whisper" appeal="-0.3"
        when="not knows(me, what) and not unsure(me, what) and unsure(to, what) and doer(what) != to and not heard(to, me, what)"
        motive="-serves(to, what) * regard(me, to) * 2"
        effect="tells(me, to, what)">
    <phrase>lie to [to] that [what]</phrase>
    <line id="mislead" by="me" to="to">{By the way,|You know} [what].</line>
  </rule>
</scenario>
