add_layer(slides USES core compute gfx figures)
target_link_libraries(warpscope_slides PRIVATE Cairo::Cairo Freetype::Freetype GIF::GIF reproc++)
