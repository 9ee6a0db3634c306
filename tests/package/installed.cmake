# Installs Keel, moves the install, then builds and runs game/ against it: in Debug, whatever Keel's build type, and
# with Keel's own dependencies hidden.
set(CMAKE_EXECUTE_PROCESS_COMMAND_ECHO STDOUT)
file(REMOVE_RECURSE ${SCRATCH})

execute_process(COMMAND_ERROR_IS_FATAL ANY COMMAND
  ${CMAKE_COMMAND} --install ${KEEL_BUILD} --config ${CONFIG} --prefix ${SCRATCH}/first)
file(RENAME ${SCRATCH}/first "${SCRATCH}/moved here")
file(COPY ${CMAKE_CURRENT_LIST_DIR}/game DESTINATION ${SCRATCH})

execute_process(COMMAND_ERROR_IS_FATAL ANY COMMAND
  ${CMAKE_CTEST_COMMAND} --build-and-test ${SCRATCH}/game ${SCRATCH}/build
  --build-generator ${GENERATOR} --build-config Debug
  --build-options --no-warn-unused-cli "-DCMAKE_PREFIX_PATH=${SCRATCH}/moved here"
    -DCMAKE_CXX_COMPILER=${COMPILER} -DCMAKE_CXX_FLAGS=${FLAGS}
    -DCMAKE_DISABLE_FIND_PACKAGE_Eigen3=ON -DCMAKE_DISABLE_FIND_PACKAGE_fmt=ON
    -DCMAKE_DISABLE_FIND_PACKAGE_nlohmann_json=ON
  --test-command game)
