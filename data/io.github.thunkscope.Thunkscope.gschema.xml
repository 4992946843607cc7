<?xml version="1.0" encoding="UTF-8"?>
<schemalist>
  <schema id="io.github.thunkscope.Thunkscope" path="/io/github/thunkscope/Thunkscope/">
    <key name="window-width" type="i">
      <default>1240</default>
      <summary>Width of the window</summary>
    </key>
    <key name="window-height" type="i">
      <default>800</default>
      <summary>Height of the window</summary>
    </key>
    <key name="window-maximized" type="b">
      <default>false</default>
      <summary>Whether the window is maximized</summary>
    </key>
    <key name="show-details" type="b">
      <default>true</default>
      <summary>Whether the details pane is shown</summary>
    </key>
    <key name="style" type="s">
      <choices>
        <choice value="system"/>
        <choice value="light"/>
        <choice value="dark"/>
      </choices>
      <default>'system'</default>
      <summary>Light or dark style</summary>
    </key>
    <key name="reload-automatically" type="b">
      <default>false</default>
      <summary>Whether a file is loaded again when it is rewritten</summary>
    </key>
  </schema>
</schemalist>
