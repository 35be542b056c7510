<?xml version="1.0" encoding="UTF-8"?>
<scenario format="1">
  <test name="idle" seeds="1..100"><expect ending="wed"/></test>
  <test name="random" seeds="1..100"><player every="15s" does="_"/><expect ending="wed"/></test>
</scenario>
