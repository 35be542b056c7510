<?xml version="1.0" encoding="UTF-8"?>
<!-- You are Nell, the night guard, and the owner has come to rob his own bank. Do as you like: the story holds.
     The puzzle is that of Riedl, Saretto and Young (2003). See "greenroom plan bank" with its policy option. -->
<scenario format="1" title="After Hours at Quill's" length="20m">
  <kind name="guard" is="character"/>
  <kind name="banker" is="character"/>
  <kind name="cleaner" is="character"/>
  <kind name="gun" is="prop"/>
  <kind name="key" is="prop"/>
  <kind name="bullion" is="prop"/>

  <property name="dead"/>
  <property name="armoured"/>
  <property name="reluctance" of="guard" type="number"/>
  <property name="jammed" of="gun"/>
  <property name="open" of="mark"/>

  <place name="lobby" label="the banking hall" at="0 0" size="12 8"/>
  <place name="strongroom" label="the strongroom" at="0 9" size="12 10"/>
  <place name="office" label="the back office" at="9 0" size="6 8"/>
  <place name="street" label="Corn Street" at="-12 -6" size="36 4" outdoors="true"/>
  <place name="station" label="the police station" at="-27 -11" size="6 6"/>
  <way between="lobby strongroom"/>
  <way between="lobby office"/>
  <way between="lobby street"/>
  <way between="street station"/>
  <mark name="vault" label="the vault" in="strongroom" at="0 13" room="2"/>
  <mark name="machine" label="the drinks machine" in="office" at="11 2"/>
  <mark name="pay_phone" label="the pay phone" in="lobby" at="-5 -2" room="2"/>

  <character name="nell" kind="guard" pronouns="she" in="lobby" at="2 2"/>
  <character name="quill" label="Mr Quill" kind="banker" pronouns="he" in="lobby" at="-3 -3" speed="0.7"/>
  <character name="dace" label="Sergeant Dace" kind="guard" pronouns="he" in="station"
             set="armoured = true; reluctance = 5"/>
  <character name="ottilie" kind="cleaner" pronouns="she" in="strongroom" at="-4 6"/>

  <prop name="revolver" label="her revolver" kind="gun" in="nell"/>
  <prop name="pistol" label="his pistol" kind="gun" in="dace"/>
  <prop name="spare_key" label="the spare key" kind="key" in="nell"/>
  <prop name="master_key" label="the master key" kind="key" in="quill"/>
  <prop name="gold" label="the gold" kind="bullion" in="strongroom" at="1 13"/>
  <prop name="coin" label="her last coin" in="nell"/>
  <prop name="lemonade" label="a lemonade" in="none"/>

  <player is="nell" may="go shoot open_vault take_out buy telephone"/>

  <include file="actions.xml"/>
  <include file="events.xml"/>
  <include file="tests.xml"/>

  <director>
    <goal when="gold.holder == quill and quill.dead"/>
    <goal event="report(_)"/>
  </director>

  <ending name="foiled" label="Foiled" on="report">
    <line>The bank opens at nine, under new management.</line>
  </ending>
</scenario>
