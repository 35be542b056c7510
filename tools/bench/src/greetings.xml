<scenario format="1" length="none">
  <place name="hall" size="20 20"/>
  <character name="guest" count="CAST" in="hall" plan="mingle(me)"/>
  <action name="greet" roles="me:character you:character" takes="3s" background="false"/>
  <plan name="mingle" roles="me:character">
    <repeat>
      <wait for="5s..25s"/>
      <any>
        <do pick="you:character" action="greet(me, you)" cost="random(0, 1)"
            when="you != me and you.place == me.place and since(greet(me, you)) over 2m"/>
        <wait for="5s" cost="2"/>
      </any>
    </repeat>
  </plan>
</scenario>
