add_layer(cli USES core compute gfx ui)
target_link_libraries(warpscope_cli PRIVATE CLI11::CLI11 nlohmann_json::nlohmann_json)
