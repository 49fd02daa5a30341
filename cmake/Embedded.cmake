# Builds FILE into TARGET, as the array of bytes SYMBOL. A zero follows them.
function(crewpilot_embed target symbol file)
  set(source ${PROJECT_BINARY_DIR}/generated/${symbol}.cpp)
  file(CONFIGURE OUTPUT ${source} @ONLY CONTENT [[
asm(".pushsection .rodata\n"
    ".global @symbol@\n"
    ".balign 16\n"
    "@symbol@:\n"
    ".incbin \"@file@\"\n"
    ".byte 0\n"
    ".popsection\n");
]])
  set_source_files_properties(${source} PROPERTIES OBJECT_DEPENDS ${file} SKIP_UNITY_BUILD_INCLUSION ON)
  target_sources(${target} PRIVATE ${source})
endfunction()
