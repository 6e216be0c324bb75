<PDL>
  <packet name="S_Cast">
    <bytes name="token"/>
    <list name="skill"><int name="id"/></list>
  </packet>
</PDL>
