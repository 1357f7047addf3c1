<plugin/>
