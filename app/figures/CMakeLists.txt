add_layer(figures USES core compute gfx)
