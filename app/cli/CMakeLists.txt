add_layer(cli USES core compute gfx figures slides ui)
target_link_libraries(warpscope_cli PRIVATE CLI11::CLI11 nlohmann_json::nlohmann_json)
