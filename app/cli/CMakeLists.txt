add_layer(cli USES core compute gfx figures slides ui PRECOMPILE cli/subcommand.h core/json_output.h)
target_link_libraries(warpscope_cli PRIVATE CLI11::CLI11 nlohmann_json::nlohmann_json)
if(NOT MSVC)
  # Nothing here is hot, and it builds in three quarters of the time.
  target_compile_options(warpscope_cli PRIVATE -O1)
endif()
