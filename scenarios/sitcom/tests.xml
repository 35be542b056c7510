<?xml version="1.0" encoding="UTF-8"?>
<!-- Most plots here are likely rather than certain, since the rest of the flat can get in the way. Hence the shares. -->
<scenario format="1">

  <test name="A bold Wilf reads the diary, clears the room and asks her out">
    <given effect="wilf.bold = 1; wilf.nosy = 1"/>
    <expect story="read_diary(wilf, diary, _)" never="started ask_bex"/>
    <expect never="leave_gift"/>
    <expect story="read_diary(wilf, diary, _); shoo(wilf, _); started ask_out(wilf, ines)" share="at least 40%"/>
    <expect ending="date" share="at least 30%"/>
  </test>

  <test name="A timid Wilf leaves his present on the mat, and seldom clears the room">
    <given effect="wilf.bold = 0; wilf.nosy = 1"/>
    <expect never="shoo" share="at least 70%"/>
    <expect story="leave_gift" share="at least 50%"/>
  </test>

  <test name="Ines sees Wilf with Bex, misreads it and turns him down">
    <given effect="wilf.nosy = 0; wilf.bold = 0.8"/>
    <expect story="peer(ines, wilf, bex); failed ask_out(wilf, ines); retort(ines, wilf); started explain(wilf, ines)" share="at least 50%"/>
    <expect ending="jealous" share="at least 20%"/>
    <expect never="read_diary"/>
  </test>

  <test name="Gideon's certainty sends Wilf after the wrong present">
    <given effect="wilf.nosy = 0; ines.likes = toffee; believes(gideon, ines.likes) = globe"/>
    <expect story="ask_gideon(wilf, gideon, globe); pick_up(wilf, globe)" share="at least 10%"/>
    <expect never="ask_gideon; pick_up(wilf, toffee)"/>
  </test>

  <test name="A stolen diary sends Wilf to ask a friend">
    <given effect="wilf.nosy = 1"/>
    <player at="5s" does="take(player, diary)"/>
    <expect story="failed read_diary(wilf, diary, _)" never="read_diary"/>
    <expect story="failed read_diary(wilf, diary, _); started ask_bex(wilf, bex, _)" share="at least 60%"/>
  </test>

  <test name="A hidden recorder is missed, asked after and found">
    <given effect="believes(ines, recorder.place) = boxroom"/>
    <player at="1s" does="hide(player, recorder, balcony)"/>
    <expect story="failed pick_up(ines, recorder); ask_where(ines, pomfret, recorder); pick_up(ines, recorder)" share="at least 50%"/>
  </test>

  <test name="With the recorder stolen, Ines auditions by telephone">
    <player at="1s" does="take(player, recorder)"/>
    <expect story="failed ask_where(ines, pomfret, recorder); phone_in(ines)" share="at least 50%"/>
    <expect never="started record"/>
  </test>

  <test name="A gift redirected to Bex wins Wilf the wrong admirer">
    <given effect="wilf.bold = 0.2"/>
    <given effect="believes(wilf, ines.likes) = geranium"/>
    <player on="pick_up(wilf, geranium)" after="1s" does="redirect(player, bex, geranium)"/>
    <expect never="present(wilf, geranium, ines)"/>
    <expect story="pick_up(wilf, geranium); gush(bex, wilf, geranium); started let_down(wilf, bex)" share="at least 70%"/>
    <expect ending="wrong_date" share="at least 35%"/>
  </test>

  <test name="Advice saves Wilf the search, and he acts on it">
    <given effect="wilf.nosy = 1"/>
    <player on="resolve(wilf)" after="1s" does="advise(player, wilf, toffee)"/>
    <expect never="started read_diary"/>
    <expect never="started ask_bex"/>
    <expect story="pick_up(wilf, toffee)" share="at least 70%"/>
  </test>

  <test name="A small voice talks Wilf round" seeds="1..20">
    <player at="1s" does="have_a_word(player, wilf)"/>
    <player answers="What's the worst that can happen?"/>
    <player answers="And the best?"/>
    <player answers="Give her the tin of toffee."/>
    <player answers="Off you go."/>
    <expect story="have_a_word(player, wilf)" always="times(have_a_word) == 0 or now over 15s"/>
  </test>

  <!-- These two differ only in the player's act. -->
  <test name="Left alone, a sociable Ines spends her break with Bex">
    <given effect="ines.sociable = 1; ines.careful = 0; wilf.nosy = 1; wilf.bold = 0"/>
    <expect story="charge(ines); chat(ines, bex); pick_up(ines, recorder)" share="at least 60%"/>
    <expect never="sulk(ines); pick_up(ines, recorder)" share="at least 90%"/>
  </test>

  <test name="Made jealous, the same Ines spends it sulking">
    <given effect="ines.sociable = 1; ines.careful = 0; wilf.nosy = 1; wilf.bold = 0"/>
    <player on="started charge(ines)" after="1s" does="needle(player, ines)"/>
    <expect story="charge(ines); sulk(ines)"/>
    <expect never="chat(ines, bex); pick_up(ines, recorder)"/>
  </test>

  <test name="Panic interrupts Wilf, and then he carries on">
    <given effect="wilf.nosy = 1"/>
    <player at="5s" does="rattle(player, wilf)"/>
    <expect story="cancelled resolve(wilf); paper_bag(wilf); resolve(wilf); read_diary(wilf, diary, _)"/>
  </test>

  <test name="With one unit on the meter, Ines looks ahead and keeps it for the batteries">
    <given effect="world.meter = 1; ines.sociable = 0"/>
    <expect story="gargle(ines); charge(ines)" never="started make_tea"/>
  </test>

  <test name="With two units on the meter, she has her tea">
    <given effect="world.meter = 2; ines.sociable = 0"/>
    <expect story="make_tea(ines); charge(ines)" never="started gargle"/>
  </test>

  <test name="Left alone, every ending turns up and none takes over" seeds="1..1000">
    <expect ending="date she_asks jealous doghouse wrong_date on_tape too_late"/>
    <expect ending="date" share="25%..42%"/>
    <expect ending="she_asks" share="5%..20%"/>
    <expect ending="jealous" share="8%..25%"/>
    <expect ending="doghouse" share="4%..15%"/>
    <expect ending="wrong_date" share="5%..15%"/>
    <expect ending="on_tape" share="4%..15%"/>
    <expect ending="too_late" share="5%..25%"/>
  </test>

  <test name="What Mrs Pomfret saw goes round the flat, and Ines drops everything to have it out with Wilf">
    <given effect="wilf.nosy = 1; world.talkative = true"/>
    <expect story="open_door(wilf); gossip(pomfret, ?a, open_door(wilf)); gossip(?a, ?b, open_door(wilf));
                   drop_a_hint(?b, ines, open_door(wilf)); confront(ines, wilf)" share="at least 30%"/>
  </test>

  <test name="If nobody talks, Ines never hears of it">
    <given effect="wilf.nosy = 1; world.talkative = false"/>
    <expect never="gossip"/>
    <expect never="started confront" share="at least 90%"/>
  </test>

  <test name="The director finds somebody to bet on it" seeds="1..40">
    <expect story="open_a_book(?bookie); lay_a_bet(_, ?bookie)" share="at least 75%"/>
  </test>
</scenario>
