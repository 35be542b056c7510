<scenario format="1" title="The menu" length="1m">
  <place name="shop"/> <place name="leaves"/> <way between="caddy leaves"/>
  <prop name="caddy" in="shop"/>
  <character name="guest" in="shop"/> <player is="guest"/>
  <event name="order" planned="false" trigger="true">
    <choice who="guest" timeout="9s" default="green">
      <option name="green" label="绿茶"/> <option name="black"/>
    </choice>
  </event>
</scenario>
