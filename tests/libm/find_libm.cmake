# Fails if LIBRARY imports a function whose last bit depends on the system's libm. Those that
# IEEE 754 defines exactly (sqrt, floor, fmod) are fine.
execute_process(COMMAND ${NM} -u ${LIBRARY} OUTPUT_VARIABLE listing COMMAND_ERROR_IS_FATAL ANY)
set(inexact
  "a?sinh?|a?cosh?|a?tanh?|atan2|sincos|exp|exp2|exp10|expm1|log|log2|log10|log1p|logb"
  "pow|cbrt|hypot|erfc?|[lt]gamma")
list(JOIN inexact "|" inexact)

string(REGEX MATCHALL "[A-Za-z0-9_]+\n" symbols "${listing}")
list(TRANSFORM symbols STRIP)
list(FILTER symbols INCLUDE REGEX "^_*(${inexact})[fl]?(_finite|_stret)?$")
list(TRANSFORM symbols REPLACE "^_+" "")
list(REMOVE_DUPLICATES symbols)
list(SORT symbols)
if(symbols)
  list(JOIN symbols ", " names)
  message(FATAL_ERROR "Imported from libm: ${names}\nUse the functions in sim/math instead.")
endif()
