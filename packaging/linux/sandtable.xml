<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-sandtable-game">
    <comment>Sandtable game</comment>
    <sub-class-of type="application/toml"/>
    <icon name="sandtable"/>
    <!-- Of all TOML files, only those that begin as a game does. -->
    <glob pattern="*.toml"/>
    <magic priority="60">
      <match type="string" offset="0:2000" value="format = ">
        <match type="string" offset="0:2000" value="\ntitle = "/>
      </match>
    </magic>
  </mime-type>
  <mime-type type="application/x-sandtable-pack">
    <comment>Sandtable pack</comment>
    <icon name="sandtable"/>
    <glob pattern="*.sandtable"/>
  </mime-type>
  <mime-type type="application/x-sandtable-turn">
    <comment>Sandtable turn file</comment>
    <icon name="sandtable"/>
    <glob pattern="*.sandturn"/>
  </mime-type>
</mime-info>
