add_layer(ui USES core compute gfx)
target_link_libraries(warpscope_ui PUBLIC imgui::imgui implot::implot)
