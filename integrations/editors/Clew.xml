<!-- External tools for IntelliJ IDEA. See docs/editors.md. -->
<toolSet name="Clew">
  <tool name="Test this line" showInMainMenu="true" showInEditor="true" disabled="false" useConsole="true" synchronizeAfterRun="true">
    <exec>
      <option name="COMMAND" value="clew" />
      <option name="PARAMETERS" value="generate &quot;$FilePath$:$LineNumber$&quot;" />
      <option name="WORKING_DIRECTORY" value="$ProjectFileDir$" />
    </exec>
    <filter>
      <option name="NAME" value="Places" />
      <option name="REGEXP" value="$FILE_PATH$:$LINE$" />
    </filter>
  </tool>
  <tool name="Verify this line" showInMainMenu="true" showInEditor="true" disabled="false" useConsole="true" synchronizeAfterRun="false">
    <exec>
      <option name="COMMAND" value="clew" />
      <option name="PARAMETERS" value="verify &quot;$FilePath$:$LineNumber$&quot;" />
      <option name="WORKING_DIRECTORY" value="$ProjectFileDir$" />
    </exec>
    <filter>
      <option name="NAME" value="Places" />
      <option name="REGEXP" value="$FILE_PATH$:$LINE$" />
    </filter>
  </tool>
</toolSet>
