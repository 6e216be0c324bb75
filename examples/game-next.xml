<messages>
  <data name="Item" namespace="Game">
    <field name="kind" type="short"/>
    <field name="locked" type="bool"/>
  </data>
  <message id="1001" name="Join" namespace="Game">
    <field name="name" type="string"/>
    <field name="items" type="list" T="Item"/>
    <field name="level" type="int"/>
  </message>
  <message id="1002" name="Quit" namespace="Game"/>
</messages>
