name: tweenlet
build:
  cmake: zephyr
  kconfig: zephyr/Kconfig
