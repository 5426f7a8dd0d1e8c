add_layer(ui USES core compute gfx figures slides)
target_link_libraries(warpscope_ui PUBLIC imgui::imgui)
