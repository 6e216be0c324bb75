<!-- The code pages are loaded by name, so IL2CPP would strip them from a build. -->
<linker>
  <assembly fullname="I18N" preserve="all" ignoreIfMissing="1"/>
  <assembly fullname="I18N.CJK" preserve="all" ignoreIfMissing="1"/>
</linker>
