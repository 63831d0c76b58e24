"""Not every module of lxml, as its usual hook takes: some carry data under other licences."""

hiddenimports = ["lxml._elementpath"]
