<messages>
  <data name="Item" namespace="Game">
    <field name="kind" type="short"/>
    <field name="bound" type="bool"/>
  </data>
  <message id="1001" name="Join" namespace="Game">
    <field name="name" type="string"/>
    <field name="items" type="list" T="Item"/>
  </message>
  <message id="1002" name="Quit" namespace="Game"/>
</messages>
