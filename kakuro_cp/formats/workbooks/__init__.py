"""xlsx and ods workbooks. Each sheet is read as the CSV that it would be saved as."""
