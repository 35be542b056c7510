<?xml version="1.0" encoding="UTF-8"?>
<scenario format="1">
  <test name="Two strangers collide, make it up, and dance" seeds="1..3">
    <expect story="fill_basket(?victim, _); collision(?clumsy, ?victim); amends(?clumsy, ?victim, _); dance(?victim, ?clumsy)"/>
    <expect ending="dancing"/>
  </test>

  <test name="A few come out of the crowd, and the rest stay in it" seeds="1..3">
    <expect finally="count(s in shopper: s.salience over 0) at most 4"/>
    <expect finally="some(s in shopper: s.salience at least 4)"/>
  </test>

  <test name="One who is salient from the start gets the lead" seeds="1..3">
    <given effect="stroller_7.salience = 5"/>
    <expect finally="stroller_7.salience at least 8"/>
  </test>

  <test name="Where everyone has shopped, nobody needs to again" seeds="1..2">
    <given effect="for every s in shopper: s.laden = true"/>
    <expect never="fill_basket"/>
    <expect ending="dancing"/>
  </test>
</scenario>
