<messages>
  <enum name="Level">
    <field name="Low">1 &lt;&lt; 2</field>
    <field name="Usual">0b100</field> <!-- For new players. -->
  </enum>
</messages>
