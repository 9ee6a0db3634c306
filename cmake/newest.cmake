# For the preset `newest`, which would prove nothing if it fell back on older packages.
find_package(Eigen3 5 REQUIRED NO_MODULE)
find_package(fmt 12 REQUIRED)
find_package(Catch2 3 REQUIRED)
# conda-forge's Catch2 needs the newer libstdc++ that lies beside it.
link_directories(${Catch2_DIR}/../..)
