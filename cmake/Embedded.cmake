# Builds FILE into TARGET, as the array of bytes SYMBOL.
function(crewpilot_embed target symbol file)
  set(source ${PROJECT_BINARY_DIR}/generated/${symbol}.cpp)
  file(CONFIGURE OUTPUT ${source} @ONLY CONTENT [[
asm(".pushsection .rodata\n"
    ".global @symbol@\n"
    ".balign 16\n"
    "@symbol@:\n"
    ".incbin \"@file@\"\n"
    ".popsection\n");
]])
  target_sources(${target} PRIVATE ${source})
endfunction()
