// A character controller.
#pragma once
