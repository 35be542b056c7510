<?xml version="1.0" encoding="UTF-8"?>
<scenario format="1">
  <test name="A player who plays her part" seeds="1..5">
    <player at="1s" does="go(player, strongroom)"/>
    <player on="empty_vault" does="shoot(player, quill, revolver)"/>
    <player on="stop_thief" does="telephone(player)"/>
    <expect story="open_up; empty_vault; stop_thief(nell, _, _); report(nell)"/>
    <expect never="hesitate"/>
    <expect ending="foiled"/>
  </test>

  <test name="A player who does nothing is nudged, and then the sergeant has her part" seeds="1..5">
    <expect story="empty_vault; hesitate(nell); stop_thief(dace, _, _); report(dace)"/>
    <expect ending="foiled"/>
  </test>

  <test name="If she opens the vault first, he has no need to" seeds="1..5">
    <player at="0s" does="open_vault(player, spare_key)"/>
    <expect story="open_vault(nell, _); empty_vault"/>
    <expect never="open_up"/>
    <expect ending="foiled"/>
  </test>

  <test name="An early shot misses, and the gun does not jam" seeds="1..5">
    <player at="1s" does="shoot(player, quill, revolver)"/>
    <expect story="miss(nell, revolver); empty_vault"/>
    <expect never="jam"/>
    <expect ending="foiled"/>
  </test>

  <test name="The machine gives her coin back" seeds="1..5">
    <player at="1s" does="buy(player)"/>
    <expect story="refund(nell); report"/>
    <expect never="swallow"/>
  </test>
</scenario>
