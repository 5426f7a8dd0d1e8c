add_layer(figures USES core compute gfx PRECOMPILE figures/figure_data.h)
