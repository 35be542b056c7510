<?xml version="1.0" encoding="UTF-8"?>
<scenario format="1">
  <!-- Neither of the first two allows the director's deadline to end it. -->
  <test name="It ends well or badly, in many ways" seeds="1..8">
    <expect ending="laundry jilted spurned double arrest robbed providence"/>
  </test>

  <test name="So it does whatever the usher does" seeds="1..8">
    <player every="15s" does="_"/>
    <expect ending="laundry jilted spurned double arrest robbed providence usher mislaid wed"/>
  </test>

  <test name="With no rings to be had, the Canon gives up" seeds="1">
    <given effect="rings.place = none; noakes.place = none"/>
    <expect ending="postponed"/>
  </test>

  <test name="Plans make gossip: the rumour about the bride is of the bridesmaid, and it changes in the telling" seeds="1..6">
    <expect never="kiss(posy, _)" story="don(tilly); kiss(tilly, dunstan)"/>
    <expect story="tattle(_, colonel, kiss(posy, dunstan)); berate(colonel, canon)" share="at least 30%"/>
  </test>

  <test name="Gossip changes a plan, and the plan changes the director's: the groom hears, hides, and is fetched" seeds="1..4">
    <given effect="knows(wynn, finished(kiss(posy, dunstan))) = true; noakes.place = none"/>
    <player at="5s" does="break_it(wynn, edmund, kiss(posy, dunstan))"/>
    <player answers="run_for_it"/>
    <expect story="break_it; stow_away(edmund); winkle_out; procession"/>
  </test>

  <test name="Untold, he does none of that" seeds="1..4">
    <given effect="tilly.place = none"/>
    <expect never="started stow_away"/>
    <expect never="started winkle_out"/>
  </test>

  <test name="The director changes plans: it takes three from theirs to plot, and a child in the chest hears them" seeds="1..6">
    <expect story="conspire; started pinch(jasper, _)" never="started pinch; conspire"/>
    <expect story="hide(minnow, maps); conspire; tattle(minnow, _, shake_on_it(jasper, crake))" share="at least 30%"/>
  </test>

  <test name="The plotters break off for the usher, and go on" seeds="1..2">
    <player on="started conspire" after="22s" does="go(wynn, library)"/>
    <player on="go(wynn, library)" after="10s" does="go(wynn, hall)"/>
    <expect story="go(wynn, library); go(wynn, hall); conspire" finally="times(cancelled conspire) over 0"/>
  </test>

  <test name="The mediator changes the director's plan and makes gossip: the rings are saved, fetched back and talked of" seeds="1..4">
    <given effect="noakes.place = none"/>
    <player at="1s" does="take(wynn, rings)"/>
    <player at="20s" does="wish(wynn, rings)"/>
    <expect story="hit_the_bucket(wynn, rings); reclaim_rings; vows" never="wish"/>
    <expect story="tattle(_, _, hit_the_bucket(wynn, rings))"/>
  </test>

  <test name="It lets the horseshoe go" seeds="1">
    <player at="1s" does="take(wynn, horseshoe)"/>
    <player at="20s" does="wish(wynn, horseshoe)"/>
    <expect story="wish(wynn, horseshoe)"/>
  </test>

  <test name="Casting from the crowd changes the end: a guest who strayed clears the bride" seeds="1..4">
    <given effect="edmund.nerve = 1; tilly.nerve = 0; edmund.resolve = brooding;
                   knows(hester, finished(kiss(posy, dunstan))) = true; guest_7.place = rose_walk; guest_7.strays = false"/>
    <expect story="object(hester); testify; i_will(edmund)" share="at least 50%"/>
  </test>

  <test name="With every guest on the lawn, nobody does" seeds="1..4">
    <given effect="edmund.nerve = 1; tilly.nerve = 0; edmund.resolve = brooding;
                   knows(hester, finished(kiss(posy, dunstan))) = true; for every g in guest: g.strays = false"/>
    <expect never="testify"/>
    <expect ending="jilted" share="at least 50%"/>
  </test>
</scenario>
