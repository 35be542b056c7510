<?xml version="1.0" encoding="UTF-8"?>
<!-- What the hero can say, and hear. -->
<scenario format="1">
  <action name="talk" roles="me:character other:character" at="other" when="me != other and not other.inert">
    <line by="other" to="me" when="garrick.inert">{I heard the bell, [me].|Take your oar and go, [me].}</line>
    <line by="other" to="me" when="other == wren and not garrick.inert">{>One oar only takes us in circles, [me].|Get mine back from Garrick, and you cross for nothing.}</line>
    <line by="other" to="me" when="other == anselm and not garrick.inert">{>Pick what apples you like, [me]. They ripen fast here.|Garrick was a sweet child. Go gently, if you can.}</line>
    <line by="other" to="me" when="other == garrick">{My ribs, [me].|You have your oar. Let me be.}</line>
    <line by="other" to="me" when="some(t in traveller: t == other) and not garrick.inert">{I'm [other]. Only passing through.|They say that the ferry's stopped.}</line>
  </action>

  <include file="maud.yarn"/>
  <action name="ask_maud" roles="me:character" at="maud" when="not garrick.inert" dialogue="Maud">
    <interrupted><line by="maud" to="me">Don't mind me.</line></interrupted>
  </action>

  <action name="parley" roles="me:character" at="garrick" when="oar.holder == garrick and garrick.health over 0"
          behavior="haggle"/>
  <behavior name="haggle" roles="me:character">
    <line by="garrick" to="me">Twenty coins, [me], and the oar is yours.</line>
    <choice who="me" timeout="30s" default="leave">
      <option name="pay" label="Pay twenty coins" when="me.coins at least 20">
        <line by="garrick" to="me">A pleasure.</line>
      </option>
      <option name="defy" label="Put up your fists"/>
      <option name="leave" label="Walk away"><line by="garrick" to="me">It's a long swim.</line></option>
    </choice>
  </behavior>
  <action name="pay" roles="me:character" effect="me.coins -= 20; oar.holder = me"/>
  <action name="defy" roles="me:character" effect="world.brawl = true"/>
</scenario>
