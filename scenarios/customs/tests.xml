<scenario format="1">
  <test name="an officer who does nothing is part of the furniture" seeds="1..6">
    <expect ending="furniture"/>
    <expect always="count(p in passenger: p.stage == at_counter) at most 1"/>
  </test>

  <test name="left waiting, passengers plead, bribe, eat and tell tales" seeds="1..20">
    <expect story="failed edge_off(?who); decide(?who, get_stamped(?who)); plead(?who)"/>
    <expect story="bribe(_)" share="15%..85%"/>
    <expect story="eat(_, _)" share="10%..70%"/>
    <expect story="mention(_, okoro, _)" share="at least 25%"/>
    <expect story="mislead(_, okoro, _)" share="5%..70%"/>
  </test>

  <test name="a liar, a tip, a search and a fine" seeds="1..6">
    <given effect="for every p in passenger: (p.peckish = 0; p.due = 5m); vasko.due = 0; vasko.carrying = true; vasko.honesty = 0;
                   believes(maureen, vasko.carrying) = unknown; believes(pell, vasko.carrying) = true; pell.honesty = 1; pell.due = 25"/>
    <player on="step_up(vasko)" does="enquire(okoro, vasko, has_food(vasko))"/>
    <player on="join_queue(pell)" does="enquire(okoro, pell, has_food(vasko))"/>
    <player on="confirm(pell, okoro, _)" does="search(okoro, vasko, sausage)"/>
    <player on="search(okoro, vasko, _)" does="fine(okoro, vasko)"/>
    <expect story="conceal(vasko, okoro, has_food(vasko)); confirm(pell, okoro, has_food(vasko)); congratulate(maureen, okoro, fine(okoro, vasko))"/>
    <expect finally="vasko.verdict == right"/>
  </test>

  <test name="three right answers and no wasted search" seeds="1..6">
    <given effect="for every p in passenger: p.peckish = 0; sausage.banned = true; juno.carrying = false;
                   vasko.carrying = true; vasko.honesty = 1; pell.carrying = true; pell.honesty = 0"/>
    <player on="declare(vasko, _)" does="enquire(okoro, maureen, listed(sausage))"/>
    <player on="confirm(maureen, okoro, listed(sausage))" does="confiscate(okoro, vasko, sausage)"/>
    <player on="step_up(pell)" does="search(okoro, pell, cheese)"/>
    <player on="search(okoro, pell, _)" does="fine(okoro, pell)"/>
    <player on="step_up(juno)" does="wave(okoro, juno)"/>
    <expect ending="nose" never="condemn"/>
  </test>

  <test name="an empty search costs the best ending" seeds="1..6">
    <given effect="for every p in passenger: p.carrying = false"/>
    <player on="step_up(vasko)" does="search(okoro, vasko, sausage)"/>
    <player on="failed search(okoro, vasko, _)" does="wave(okoro, vasko)"/>
    <player on="step_up(pell)" does="wave(okoro, pell)"/>
    <player on="step_up(juno)" does="wave(okoro, juno)"/>
    <expect ending="thorough"/>
  </test>

  <test name="fining the innocent brings a complaint" seeds="1..6">
    <given effect="for every p in passenger: p.carrying = false"/>
    <player on="step_up(vasko)" does="fine(okoro, vasko)"/>
    <player on="step_up(pell)" does="wave(okoro, pell)"/>
    <player on="step_up(juno)" does="wave(okoro, juno)"/>
    <expect story="condemn(maureen, okoro, fine(okoro, vasko))" ending="complaint"/>
  </test>

  <test name="waving smugglers through opens the borders" seeds="1..6">
    <given effect="for every p in passenger: (p.carrying = true; p.honesty = 0; p.peckish = 0)"/>
    <player on="step_up(vasko)" does="wave(okoro, vasko)"/>
    <player on="step_up(pell)" does="wave(okoro, pell)"/>
    <player on="step_up(juno)" does="wave(okoro, juno)"/>
    <expect story="rue_fine(maureen, okoro, wave(okoro, _))" ending="sieve"/>
  </test>

  <test name="one slip is adequate" seeds="1..6">
    <given effect="for every p in passenger: p.carrying = false; pell.carrying = true; pell.honesty = 0; pell.peckish = 0"/>
    <player on="step_up(vasko)" does="wave(okoro, vasko)"/>
    <player on="step_up(pell)" does="wave(okoro, pell)"/>
    <player on="step_up(juno)" does="wave(okoro, juno)"/>
    <expect ending="probation"/>
  </test>

  <test name="Maureen warns against the money, and sees it taken" seeds="1..6">
    <given effect="pell.carrying = true; pell.honesty = 0; pell.peckish = 0"/>
    <player on="bribe(pell)" after="20s" does="pocket(okoro, pell)"/>
    <expect story="bribe(pell); dissuade(maureen, okoro, pocket(okoro, pell)); condemn(maureen, okoro, pocket(okoro, pell))" ending="bought"/>
  </test>

  <test name="an officer who keeps everyone talking is still at it when the shift changes" seeds="386">
    <player at="1s" does="enquire(okoro, maureen, listed(cheese))"/>
    <player at="14s" does="enquire(okoro, maureen, listed(sausage))"/>
    <player at="23s" does="enquire(okoro, maureen, listed(fruit))"/>
    <player at="37s" does="enquire(okoro, maureen, has_food(pell))"/>
    <player at="40s" does="enquire(okoro, pell, has_food(pell))"/>
    <player at="46s" does="enquire(okoro, juno, has_food(juno))"/>
    <player at="208s" does="enquire(okoro, pell, has_food(vasko))"/>
    <player at="221s" does="enquire(okoro, pell, has_food(juno))"/>
    <player at="242s" does="enquire(okoro, vasko, has_food(juno))"/>
    <player at="245s" does="enquire(okoro, maureen, has_food(juno))"/>
    <player at="249s" does="enquire(okoro, juno, has_food(vasko))"/>
    <player at="260s" does="enquire(okoro, juno, has_food(juno))"/>
    <expect ending="relieved"/>
  </test>
</scenario>
