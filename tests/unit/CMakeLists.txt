pkg_check_modules(CHECK IMPORTED_TARGET check)
if(NOT CHECK_FOUND)
  message(STATUS "Check was not found, so the unit tests are left out")
  return()
endif()

file(GLOB support_sources CONFIGURE_DEPENDS support/*.c)
add_library(unit-support STATIC ${support_sources})
target_include_directories(unit-support PUBLIC support)
target_link_libraries(unit-support PUBLIC stages PkgConfig::CHECK)
target_compile_definitions(unit-support PUBLIC SOURCE_FOLDER="${PROJECT_SOURCE_DIR}")

file(GLOB suites CONFIGURE_DEPENDS *.c)
foreach(suite IN LISTS suites)
  get_filename_component(name "${suite}" NAME_WE)
  add_executable(unit-${name} "${suite}")
  target_link_libraries(unit-${name} PRIVATE unit-support)
  add_test(NAME unit.${name} COMMAND unit-${name})
  set_tests_properties(unit.${name} PROPERTIES LABELS unit)
endforeach()

target_link_options(unit-reaper PRIVATE LINKER:--wrap=send)

# It reads what the witness's own code writes.
find_package(Threads REQUIRED)
target_sources(unit-live PRIVATE ../../runner/witness/record.c ../../runner/witness/attach.c)
target_link_libraries(unit-live PRIVATE Threads::Threads)

# The parts of the checks' library that need no CUDA, NCCL or MPI.
set(sweep_sources call cover design image known number rerun shrink values)
list(TRANSFORM sweep_sources REPLACE .+ "${PROJECT_SOURCE_DIR}/cases/support/sweep/\\0.c")
add_library(unit-sweep STATIC ${sweep_sources})
target_include_directories(unit-sweep INTERFACE "${PROJECT_SOURCE_DIR}/cases/support")
target_link_libraries(unit-sweep PUBLIC unit-support m)
foreach(name IN ITEMS design image shrink values)
  target_link_libraries(unit-sweep_${name} PRIVATE unit-sweep)
endforeach()
