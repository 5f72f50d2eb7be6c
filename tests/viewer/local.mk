VIEWER_TESTS = %D%/compare.sh %D%/window.sh %D%/offscreen.sh
TESTS += $(VIEWER_TESTS)
EXTRA_DIST += $(VIEWER_TESTS) %D%/helpers.sh
