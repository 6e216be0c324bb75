<messages>
  <data name="Vector">
    <field name="x" type="float"/>
    <field name="y" type="float"/>
    <field name="z" type="float"/>
  </data>
  <data name="Item">
    <field name="id" type="int"/>
    <field name="count" type="short"/>
  </data>
  <data name="Entity">
    <field name="id" type="int"/>
    <field name="position" type="Vector"/>
    <field name="health" type="short"/>
    <field name="visible" type="bool"/>
  </data>
  <data name="Line">
    <field name="sender" type="long"/>
    <field name="text" type="string"/>
  </data>
  <message id="1" name="Movement">
    <field name="id" type="int"/>
    <field name="position" type="Vector"/>
    <field name="heading" type="float"/>
    <field name="running" type="bool"/>
  </message>
  <message id="2" name="Player">
    <field name="id" type="long"/>
    <field name="name" type="string"/>
    <field name="scores" type="array" data="int"/>
    <field name="items" type="list" T="Item"/>
    <field name="titles" type="dic" Tkey="int" Tvalue="string"/>
  </message>
  <message id="3" name="Snapshot">
    <field name="entities" type="list" T="Entity"/>
  </message>
  <message id="4" name="Chat">
    <field name="lines" type="list" T="Line"/>
  </message>
</messages>
