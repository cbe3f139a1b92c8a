isomarch_check_layering()
